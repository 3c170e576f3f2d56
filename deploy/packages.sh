# Sourced by deploy/run and tests/run: installs the Debian packages that are missing.

BUILD_PACKAGES="build-essential cmake ninja-build pkg-config libsdl2-dev libsdl2-image-dev
    libsdl2-mixer-dev libnng-dev liblua5.4-dev zlib1g-dev libbz2-dev libsqlite3-dev libsodium-dev
    libmbedtls-dev libseccomp-dev libpango1.0-dev libcairo2-dev fonts-dejavu-core fonts-lato file"
CONTENT_PACKAGES="wesnoth-1.16-data wesnoth-1.16-aoi wesnoth-1.16-did wesnoth-1.16-dm
    wesnoth-1.16-dw wesnoth-1.16-ei wesnoth-1.16-httt wesnoth-1.16-l wesnoth-1.16-low
    wesnoth-1.16-nr wesnoth-1.16-sof wesnoth-1.16-sota wesnoth-1.16-sotbe wesnoth-1.16-thot
    wesnoth-1.16-trow wesnoth-1.16-tsg wesnoth-1.16-ttb wesnoth-1.16-utbs"

missing_packages() {
    for package in "$@"; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
            echo "$package"
    done
}

apt_as_root() {
    set -- env DEBIAN_FRONTEND=noninteractive apt-get -qq -y "$@"
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi >&2
}

install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "There is no apt here. If the build fails, install your system's equivalents of:" >&2
        echo "  $*" >&2
        return
    fi
    set -- $(missing_packages "$@")
    [ $# = 0 ] && return
    echo "Installing $*" >&2
    apt_as_root update && apt_as_root install --no-install-recommends "$@"
}

# Wesnoth's content is optional, so only what apt offers is asked for, and failing is no error.
install_content() {
    [ -z "${HEXMARCH_NO_CONTENT:-}" ] && command -v apt-get >/dev/null || return 0
    offered=
    for package in $(missing_packages $CONTENT_PACKAGES); do
        apt-cache policy "$package" | grep -q 'Candidate: [0-9]' && offered="$offered $package"
    done
    install_packages $offered ||
        echo "Wesnoth's content could not be installed; the built-in game needs none." >&2
}

# [TARGETS=...] build FOLDER [CMAKE OPTIONS]
build() {
    folder=$1
    shift
    cmake -S "$ROOT" -B "$folder" -G Ninja --log-level=WARNING "$@" >/dev/null &&
        cmake --build "$folder" ${TARGETS:+--target $TARGETS} >&2
}
