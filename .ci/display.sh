# shellcheck shell=bash
# What the scripts that play the real game share: a display, a scratch folder in $work, and waits.

source .ci/packages.sh

patience=${PATIENCE:-300} # seconds for each wait
work=$(mktemp -d)
server='' player=''

finish() {
    for process in $player $server; do
        { kill "$process" && kill -CONT "$process"; } 2>/dev/null || true
        wait "$process" 2>/dev/null || true
    done
    rm -rf "$work"
}
trap finish EXIT

fail() {
    echo "${0##*/}: $*" >&2
    tail -n 40 "$work"/*.log >&2 2>/dev/null || true
    exit 1
}

# wait_for WHAT COMMAND...
wait_for() {
    local what=$1 end=$((SECONDS + patience))
    shift
    until "$@"; do
        [ -z "$player" ] || kill -0 "$player" 2>/dev/null || fail "the game ended before $what"
        ((SECONDS < end)) || fail "gave up waiting for $what"
        sleep 0.5
    done
    echo "${0##*/}: saw $what"
}

find_window() { window=$(xdotool search --onlyvisible --name '^Muscleman$'); }

start_display() {
    install_packages xvfb xdotool imagemagick mesa-vulkan-drivers libvulkan1 libxkbcommon-x11-0 \
        libx11-xcb1 libxcursor1 libxi6 libxrandr2
    export MUSCLEMAN_DATA_DIR=$work/data XDG_RUNTIME_DIR=$work
    unset WAYLAND_DISPLAY
    Xvfb -displayfd 3 -screen 0 1280x720x24 -nolisten tcp -noreset 3>"$work/display" 2>"$work/server.log" &
    server=$!
    wait_for "the display" test -s "$work/display"
    DISPLAY=:$(cat "$work/display")
    export DISPLAY
}

# start_game COMMAND...
start_game() {
    "$@" >"$work/game.log" 2>&1 &
    player=$!
    wait_for "the window" find_window
}

stop_game() {
    kill "$player"
    wait "$player" || true
    player=''
}

# press KEY...
press() {
    xdotool windowfocus --sync "$window"
    # The game is stopped meanwhile, so that a starved xdotool can't hold a key until it repeats. It
    # then gets all the keys in one frame, which is the hardest case.
    kill -STOP "$player"
    xdotool key --delay 0 "$@"
    kill -CONT "$player"
}
