# shellcheck shell=bash disable=SC2034
# What the scripts need, and how they get it. Each entry is a Debian package and, after the equals
# sign, what shows on any distribution that it is there: a program, NAME.pc, or nothing.

build_needs=(
    gcc=cc libc6-dev= meson=meson ninja-build=ninja pkgconf=pkg-config gettext=msgfmt
    libxml2-utils=xmllint libglib2.0-dev=gio-2.0.pc libgtk-4-dev=gtk4.pc
    libadwaita-1-dev=libadwaita-1.pc libepoxy-dev=epoxy.pc libcglm-dev=cglm.pc
    libjson-glib-dev=json-glib-1.0.pc libgl1= libegl1= libgles2= libgl1-mesa-dri= librsvg2-common=
    adwaita-icon-theme= fonts-dejavu-core= fonts-liberation=
)
lint_needs=(git=git clang-format=clang-format clang-tidy=clang-tidy shellcheck=shellcheck)
test_needs=(
    git=git xz-utils=xz xvfb=Xvfb xauth=xauth openbox=openbox xdotool=xdotool libx11-dev=x11.pc
    x11-xkb-utils=setxkbmap dbus-daemon=dbus-run-session locales=localedef poppler-utils=pdftoppm
    appstream=appstreamcli desktop-file-utils=desktop-file-validate groff-base=groff fonts-noto-cjk=
)
flatpak_needs=(flatpak=flatpak flatpak-builder=flatpak-builder elfutils=eu-strip)

is_present() {
    local package=${1%%=*} sign=${1#*=}

    if command -v apt-get >/dev/null; then
        [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]]
    elif [[ $sign == *.pc ]]; then
        pkg-config --exists "${sign%.pc}" 2>/dev/null
    else
        [[ -z $sign ]] || command -v "$sign" >/dev/null
    fi
}

# Installs the missing ones among the given entries, or where there is no apt names them and fails.
need() {
    local entry missing=() as_root=()

    for entry; do
        is_present "$entry" || missing+=("$entry")
    done
    ((${#missing[@]})) || return 0

    if ! command -v apt-get >/dev/null; then
        echo "Install the packages that provide these, then try again:" >&2
        for entry in "${missing[@]}"; do
            echo "  ${entry#*=} (Debian calls it ${entry%%=*})" >&2
        done
        return 1
    fi
    echo "Installing ${missing[*]%%=*}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]%%=*}" >&2
}

# configure FOLDER [OPTION...]: sets up a build folder of the current directory, or updates it.
configure() {
    if [[ -f $1/build.ninja ]]; then
        meson configure "$@" >/dev/null
    else
        meson setup "$@"
    fi
}
