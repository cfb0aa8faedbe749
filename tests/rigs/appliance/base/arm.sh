#!/bin/sh
# Debian 13 (Trixie) for arm64 in the folder $1: a kernel with stand-ins for the Pi's hardware,
# and in tree/ a system with about what Raspberry Pi OS Lite has, which leaves out git.
. "$(dirname "$0")/shared/functions.sh"
archive=$out/tree/srv/archive
# For mmdebstrap's hooks, where our own apt can see Trixie's packages.
apt='export APT_CONFIG=$MMDEBSTRAP_APT_CONFIG; get="apt-get -o APT::Sandbox::User=root download"'

# Trixie's cross compiler, only unpacked. The headers would bring one that has to be emulated, so
# they come without their dependencies.
bootstrap --variant=extract --arch=amd64,arm64 \
    --include=base-files,bash,coreutils,dash,diffutils,findutils,grep,make,mawk,sed,swig \
    --include=gcc-aarch64-linux-gnu,libc6-dev-arm64-cross \
    --include=libpython3-dev:arm64,busybox-static:arm64 \
    --extract-hook="$apt"'
        v=$(apt-cache depends linux-image-arm64:arm64 | grep -om1 "linux-image-[0-9][^-]*")
        v=${v#linux-image-}
        $get linux-image-$v-arm64:arm64 linux-headers-$v-arm64:arm64 linux-headers-$v-common \
            linux-kbuild-$v linux-source-6.12' trixie image
for deb in linux-[ihk]*.deb; do
    dpkg -x "$deb" image
done

version=$(ls image/lib/modules)
dpkg --fsys-tarfile linux-source-*.deb | tar -xO ./usr/src/linux-source-6.12.tar.xz |
    stand_ins linux-source-6.12 sound/drivers/dummy.c
ln -s mawk image/usr/bin/awk
mv extra image/
chroot image make -s -C "/usr/src/linux-headers-$version" M=/extra modules \
    CONFIG_DEBUG_INFO_BTF_MODULES=
mv image/extra .
pack_kernel image/usr/bin/busybox virtio_net

# lgpio has no wheel for Python 3.13.
python3 -m pip download -q --no-deps --no-binary=lgpio lgpio==0.2.2.0
mkdir -p image/lgpio/built
tar -xf lgpio-*.tar.gz -C image/lgpio --strip-components=1
chroot image sh -ec 'cd /lgpio
    swig -python -Isrc -outdir built lgpio.i
    aarch64-linux-gnu-gcc -w -shared -fPIC -pthread -Isrc -I/usr/include/python3.13 \
        lgpio_wrap.c src/lg*.c src/rgpiod.c -o built/_lgpio.so'

# The default processor has pointer authentication, which no Pi has and which is slow to emulate.
export QEMU_CPU=cortex-a53
bootstrap --variant=apt --arch=arm64 \
    --include="$SYSTEM,ca-certificates,libcurl3t64-gnutls,perl,sudo" \
    --customize-hook="$apt; mkdir '$archive' && cd '$archive' &&
        \$get espeak-ng git git-man liberror-perl python3-spidev" trixie "$out/tree"
wrap lgpio image/lgpio/built "$archive"
wrap_wheel rpi-lgpio "$archive"
index_archive "$out/tree"
