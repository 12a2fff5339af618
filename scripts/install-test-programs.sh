#!/bin/sh
# The tests use real programs. On Debian this installs those that are missing; elsewhere it names them.
set -eu
PATH="$PATH:/usr/sbin:/sbin"

missing=""
need() { command -v "$1" >/dev/null 2>&1 || missing="$missing $2"; }

need make make
need g++ g++
need python3 python3
need git git
need openssl openssl
need mosquitto mosquitto
need socat socat
need chromium-headless-shell chromium-headless-shell
need WebKitWebDriver webkit2gtk-driver
need xvfb-run xvfb
need xauth xauth
need cupsd cups
need lp cups-client
need pdftotext poppler-utils
need zbarimg zbar-tools
need fc-list fontconfig
need faketime faketime
need strace strace
need dnsmasq dnsmasq-base
need ip iproute2
need systemd-analyze systemd
need avr-gcc gcc-avr
need avr-man avr-libc
need avrdude avrdude
need qemu-system-avr qemu-system-misc
[ -n "$(find /usr/lib/ /usr/lib64/ -maxdepth 2 -name libnss_wrapper.so 2>/dev/null)" ] || missing="$missing libnss-wrapper"
[ -d /usr/share/arduino/hardware/arduino/avr/bootloaders/optiboot ] || missing="$missing arduino-core-avr"
[ -d /usr/share/fonts/truetype/droid ] || missing="$missing fonts-droid-fallback"
[ -d /usr/share/fonts/truetype/lohit-devanagari ] || missing="$missing fonts-lohit-deva"
[ -d /usr/share/fonts/truetype/ancient-scripts ] || missing="$missing fonts-symbola"
[ -e /usr/include/simavr/sim_avr.h ] || missing="$missing libsimavr-dev"

# `npm run test:pi` boots a machine of this one's architecture.
if [ "${1:-}" = pi ]; then
  if [ "$(uname -m)" = aarch64 ]; then need qemu-system-aarch64 qemu-system-arm; else need qemu-system-x86_64 qemu-system-x86; fi
  need qemu-img qemu-utils
  need mmdebstrap mmdebstrap
  need mke2fs e2fsprogs
  need mkfs.vfat dosfstools
  need mcopy mtools
fi

[ -n "$missing" ] || exit 0

if ! command -v apt-get >/dev/null 2>&1; then
  echo "The tests need these programs (Debian's package names):$missing" >&2
  exit 1
fi

echo "Installing what the tests need:$missing" >&2
as_root=""
[ "$(id -u)" -eq 0 ] || as_root="sudo"
$as_root apt-get update -qq
# shellcheck disable=SC2086 # one word per package
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
