<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="dungeon" tilewidth="16" tileheight="16" tilecount="6" columns="6">
 <image source="dungeon.png" width="96" height="16"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="red_door"/>
 <tile id="2" type="parked"/>
 <tile id="4" type="coin"/>
 <tile id="5" type="Exit"/>
</tileset>
