#!/bin/sh
# For tests/rigs/appliance: QEMU, and two guests that stand for new Raspberry Pi OS cards.
set -eu
DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
    arch-test busybox-static cpio debian-archive-keyring e2fsprogs git kmod linux-headers-amd64 \
    make mmdebstrap qemu-efi-aarch64 qemu-system-arm qemu-system-x86 qemu-user-static systemd \
    xz-utils

# So that a chroot can run arm64 programs. Where systemd is running, it has done this already.
if ! arch-test arm64; then
    binfmt=/proc/sys/fs/binfmt_misc
    mountpoint -q $binfmt || mount -t binfmt_misc binfmt_misc $binfmt
    /lib/systemd/systemd-binfmt /usr/lib/binfmt.d/qemu-aarch64.conf
fi

# Each is built again only when its recipe changes.
build() {
    base=$PWD/tests/rigs/appliance/base out=$PWD/.tools/appliance/$1
    recipe=$(cat "$base/$1.sh" "$base"/shared/* | sha256sum)
    [ "$(cat "$out/recipe" 2>/dev/null)" != "$recipe" ] || return 0
    rm -rf --one-file-system "$out"
    mkdir -p "$out"
    sh "$base/$1.sh" "$out"
    echo "$recipe" >"$out/recipe"
}
build x86 &
build arm
wait $!
