## Counts and names

language = English
steps = { $count } { $count ->
    [one] step
   *[other] steps
  }
best = Best
par = Par
optimum = Optimum
player = Player { $number }
by-author = by { $author }
thing-with = { $thing } with a { $contents }
thing-with-half-a-key = { $thing } with half a key
open-door = open door
open-latch-door = open latch door
conveyor-going = conveyor going { $way }
the-thing = the { $thing }
the-edge = the edge
the-other-player = the other player
a-rule = a rule of this game
something-else = something else

## Inputs, in the words of an order

input-move = move { $way }
input-swing = swing { $way }
input-grab = grab or let go
input-drop = let go
input-wait = wait
input-click = choose { $cell }
input-drag = take { $from } to { $to }
input-other = play { $letter }
way-up = up
way-down = down
way-left = left
way-right = right

## Under the board

resumed = You are back where you left off. { $key } starts afresh.
lost = { $why } Undo, or restart.
reloaded = Reloaded.
solution-unread = This level's stored solution can't be read; the command `check` says why.
level-is-locked = Level { $number } is locked. Solve more of those before it.
nothing-to-undo = Nothing to undo.
nothing-to-redo = Nothing to redo.
restarted = Restarted. Undo takes that back.
opened = Crack!
combined = Clang!
combined-halves = Clang! The halves make a key.
unlocked = Click. The lock is gone, and so is the key.
sank = Splash! That makes a bridge.
classic-pushes-only = This level has Sokoban's rules: pushing only.
classic-one-at-a-time = This level has Sokoban's rules: one box at a time.
nothing-to-swing = Nothing to swing: face a piece and grab it first.
nothing-to-grab = Nothing to grab: face a piece that is next to you.
held-by-another = Someone else has it.
too-heavy = { $piece } can't be lifted, only pushed.
snagged = { $piece } snagged on { $obstacle }, and you lost your grip.
swing-cannot-land = Thud. It can't land on { $obstacle }.
nut-too-tough = Thud. A nut is too tough for the hammer, and has no room to slide.
swing-cannot-slide = Thud. { $piece } can't slide: { $obstacle } is in its way.
water-in-the-way = You can't cross water without a bridge.
rubble-in-the-way = You can't cross rubble.
hands-full = { $piece } is in your way, and your hands are full.
will-not-move = { $piece } won't move: { $obstacle } is in its way.
door-locked = The door is locked. Bring a key beside it.
door-shut = The door is shut until all the plates with its sign are pressed.
in-the-way = { $obstacle } is in the way.

## Hints and solutions

nudge = { $nudge } ({ $key } for a step)
hint-thinking = Thinking... Any move stops me.
hint-undo = It can't be won from here. Undo { steps }. { $key } plays it.
hint-rejoin = Hint: undo { steps } to a way that wins. { $key } plays it.
hint-shortest = Hint: { $input }. { steps } to go. { $key } plays it.
hint-maybe-longer = Hint: { $input }. { steps } to go, maybe not the fewest. { $key } plays it.
hint-for-player = player { $number }, { $input }
hint-together = { $one }; together with { $other }
hint-won = There is nothing left to do.
hint-unwinnable = This level can't be won, even from its start.
hint-stuck = It can't be won from here. Undo, or restart.
hint-too-hard = This is too hard for the solver from here.
solution-seeking = Looking for a solution…
solution-found = A solution in { steps }.

## Winning

solved-in = Solved in { steps }!
new-best = A new best!
your-best-is = Your best is { $count }.
beats-par = That beats par! ★
equals-par = That's par! ★
can-be-done-in = It can be done in { $count }.
all-solved = You have solved every level. Take a bow!
the-end = THE END
achieved-all = You have solved all { $levels } levels in { steps }, and { $inpar } in par.
achieved-some = You have solved { $solved } of { $levels } levels in { steps }, and { $inpar } in par.

## Choosing a level

solved-count = { $solved } of { $levels } solved
locked = Locked
untitled-level = Level { $number }

## Storage

storage-missing = Nothing can be kept here.
storage-damaged = Your progress is damaged, and no more is being kept.
storage-fails = What you do is not being kept.

## The terminal

terminal-you = you
terminal-on = { $top } on { $under }
terminal-at = { $things } at { $cells }
terminal-steps = Steps
terminal-goals = Goals
terminal-player = Player
terminal-holding = Holding
terminal-more = More
terminal-locked = locked
terminal-nothing-there = Nothing can be done there.
terminal-esc-quits = (Esc quits.)
terminal-to-extras = Press Enter for the extras.
terminal-to-next = Press Enter for the next level.
terminal-to-menu = Press Enter for the menu.
terminal-last-level = That was the last level. Press Enter for the menu.
terminal-together = All together! { $inputs }Now a key for player { $number } (. waits).

## The terminal's keys, and what they do

keys-arrows = Arrows/WASD
keys-arrows-in-help = Arrows, WASD
keys-space = Space
keys-or-mouse = { $key }/mouse
keys-mouse = Mouse, cursor
keys-move = move
keys-cursor = cursor
keys-grab = grab/drop
keys-swing = swing left/right
keys-switch = switch player
keys-together = all together
keys-partner = next player
keys-undo = undo
keys-redo = redo
keys-restart = restart
keys-hint = hint
keys-skip = next/previous
keys-levels = levels
keys-help = help
keys-all = keys
keys-quit = quit
keys-pause = pause/play
keys-step = step
keys-to-your-game = back to your game
keys-to-the-game = back to the game
keys-scroll = scroll
keys-choose = choose
keys-number = number
keys-play = play
keys-back = back
keys-about-wait = Wait a step.
keys-about-undo = Undo, redo, restart. A restart can be undone too.
keys-about-hint = A hint: the next move, or how far to undo. Enter plays it.
keys-about-solution = Watch a solution. Have the solver check the level, or stop it.
keys-about-levels = The next level, the previous one, the menu of levels.
keys-about-switch = With several players: choose whom these keys move.
keys-about-partner = The same inputs, for the player after the chosen one.
keys-about-together = Give each player a key in turn, and play them as one step.
keys-about-quit = Quit. Your progress and unfinished games are kept.
keys-about-mouse = Click or drag, or move the cursor by the arrows and choose by Space or Enter. Esc lets go.

## The window's menus

menu-play = Play
menu-continue = Continue
menu-levels-solved = Levels  { $solved }/{ $levels }
menu-levels = Levels
menu-help = How to play
menu-editor = Editor
menu-library = Your levels
menu-settings = Settings
menu-open-file = Open a file
menu-paste-link = Paste a link
menu-built-in = Built-in levels
menu-quit = Quit
menu-unfinished = Unfinished business
menu-extras = Extras
menu-make = Make your own
menu-back = Back
menu-level = Level
menu-chapter = Chapter
menu-page = Page
menu-scroll = Scroll
menu-change = Change
not-solved = Not solved yet
your-best = Your best: { steps }

## The window's board

place-short = { $number } of { $levels }
place = { $chapter } · level { $number } of { $levels }
player-will = Player { $number } will { $input }.
key-again = { $key } again
key-space = Space
button-help = Help
button-unmute = Unmute
button-to-your-game = Back to your game
button-pause = Pause
button-resume = Play
button-step-back = Step back
button-step = Step
button-switch = Switch
button-cursor = Cursor
button-swing = Swing
tip-swipe = Swipe to { $does }
tip-swipe-or-tap = Swipe to { $does }, or tap a cell
tip-tap = Tap or drag to { $does }
win-perfect = ★ Perfect! ★
win-solved = Solved!
win-again = Play again
win-ending = Take a bow
win-next = Next level
win-solution = Watch solution
win-share = Share your solution

## The window's controls

control-up = Up
control-left = Left
control-down = Down
control-right = Right
control-grab = Grab
control-drop = Drop
control-swing-left = Swing left
control-swing-right = Swing right
control-wait = Wait
control-undo = Undo
control-redo = Redo
control-restart = Restart
control-next-player = Next player
control-together = Together
control-hint = Hint
control-solution = Solution
control-next-level = Next level
control-previous-level = Previous level
control-help = Help
control-fullscreen = Fullscreen
control-back = Back
control-edit = Edit
control-share = Share
control-zoom-in = Zoom in
control-zoom-out = Zoom out
control-mute = Mute
for-player-2 = Player 2: { $does }

## The window's help

help-own = This game
help-basics = Basics
help-pieces = Pieces
help-places = Places
help-controls = Controls
help-players = Players
help-wait = Wait
help-undo = Undo, redo, restart
help-solution = Watch a solution
help-skip = Previous, next level
help-edit = Edit this level
help-share = Share it as a link
help-zoom = Zoom in, out
help-fullscreen = Full screen
help-second-wait = Player 2: wait
help-together = Hold to act in one step
help-switch = Change players
mouse-click = Click
mouse-click-does = Walk there
mouse-drag = Drag
mouse-right = Right click
mouse-right-does = Grab or let go
mouse-wheel = Wheel
mouse-wheel-does = Scroll; with Ctrl, zoom
mouse-paste = Ctrl+V
mouse-paste-does = Open a link
touch-swipe = Swipe
touch-swipe-does = Move that way.
touch-tap = Tap a cell
touch-tap-does = Walk there.
touch-swing = Tap ↺ or ↻
touch-swing-does = Swing what you hold to that mark.
touch-pinch = Two fingers
touch-pinch-does = Scroll and zoom.
touch-player = Tap a player
touch-player-does = Choose him. An arrow marks who is chosen.
touch-together = Together
touch-together-does = Give each player a move, for one step.
touch-drag = Tap or drag

## The window's settings

setting-language = Language
setting-speed = Speed
setting-at-once = at once
setting-volume = Volume
setting-no-sound = built without sound
setting-calm = Reduced motion
setting-on = on
setting-off = off
setting-backup = Save a backup of everything
setting-restore = Put a backup back…
setting-press-key = Press a key…
setting-no-key = no key
setting-usual-keys = Go back to the usual keys
key-is-taken = { $key } is for an action of this game's own.
key-moved = { $key } was for "{ $control }", which keeps { $other }.
key-moved-last = { $key } was for "{ $control }", which now has no key.

## The window's links, backups and text field

link-ask = Paste a link to a level
link-missing = That is no link to a level.
link-copied = The link is copied. Ctrl+V in the game opens it.
file-ask = Open, from { $folder }
file-missing = There is no such file.
file-saved = It is in { $path }
backup-save = Save a backup
backup-restored = The backup is put back, and nothing that was here is lost.
set-aside = Set it aside
set-aside-done = It is set aside, and progress is kept again.
field-ok = OK
field-cancel = Cancel

## The page in a browser

page-board = The board
page-link = This link holds the whole level. It can also be pasted in the game.
page-copy = Copy
page-close = Close
page-copied = It is copied.
page-copy-yourself = Copy it from the box.
page-stopped = The game has stopped. Reload the page to go on from what was kept.
