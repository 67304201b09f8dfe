# shellcheck shell=bash

# install_packages NAME... installs those of Debian's packages that are missing. It needs root only then.
install_packages() {
    local package missing=()
    for package; do
        [ "$(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] ||
            missing+=("$package")
    done
    if ((${#missing[@]})); then
        local apt=(apt-get -qq -o Acquire::Retries=3 -o DPkg::Lock::Timeout=300)
        "${apt[@]}" update
        DEBIAN_FRONTEND=noninteractive "${apt[@]}" install -y --no-install-recommends "${missing[@]}"
    fi
}

# What the `audio` and `gamepad` features build against.
install_feature_packages() { install_packages pkg-config libasound2-dev libudev-dev; }
