<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="kinds" tilewidth="16" tileheight="16" tilecount="21" columns="21">
 <image source="kinds.png" width="336" height="16"/>
 <tile id="0" type="Floor"/>
 <tile id="1" type="Wall"/>
 <tile id="2" type="Player">
  <properties>
   <property name="facing" value=""/>
  </properties>
 </tile>
 <tile id="3" type="Box">
  <properties>
   <property name="contains" value=""/>
  </properties>
 </tile>
 <tile id="4" type="Goal"/>
 <tile id="5" type="Exit"/>
 <tile id="6" type="HeavyBox"/>
 <tile id="7" type="Hammer"/>
 <tile id="8" type="Nut">
  <properties>
   <property name="contains" value=""/>
  </properties>
 </tile>
 <tile id="9" type="KeyHalf"/>
 <tile id="10" type="Key"/>
 <tile id="11" type="LockedDoor"/>
 <tile id="12" type="Water"/>
 <tile id="13" type="Bridge"/>
 <tile id="14" type="WeakWall"/>
 <tile id="15" type="Plate">
  <properties>
   <property name="channel" value="a"/>
  </properties>
 </tile>
 <tile id="16" type="Door">
  <properties>
   <property name="channel" value="a"/>
  </properties>
 </tile>
 <tile id="17" type="LatchDoor">
  <properties>
   <property name="channel" value="a"/>
  </properties>
 </tile>
 <tile id="18" type="Conveyor">
  <properties>
   <property name="direction" value="Right"/>
  </properties>
 </tile>
 <tile id="19" type="Patrol">
  <properties>
   <property name="route" value="rl"/>
  </properties>
 </tile>
 <tile id="20" type="BigCrate"/>
</tileset>
