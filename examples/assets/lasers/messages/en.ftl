# Where the usual words don't suit this game.

classic-one-at-a-time = Wick can push only one thing at a time.
all-solved = You have solved every level.
win-ending = Welcome them home
text-Walk-into-a-line-of-pieces-to-push-it = Walk into a box or a mirror to push it, one at a time.
text-A-door-is-open-while-all-the-plates-with-its-sign-are-pressed = A door is open while all the receivers and plates with its sign are lit or pressed.
