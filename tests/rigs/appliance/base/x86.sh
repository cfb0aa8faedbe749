#!/bin/sh
# Debian 12 for a PC in the folder $1: a kernel with stand-ins for the Pi's hardware, and tree/.
. "$(dirname "$0")/shared/functions.sh"
archive=$out/tree/srv/archive
download='apt-get -o Acquire::Retries=3 -o APT::Sandbox::User=root download'

version=$(dpkg-query -Wf '${Depends}' linux-headers-amd64 | sed 's/^linux-headers-\([^ ]*\).*/\1/')
$download "linux-image-$version" linux-source-6.1
dpkg -x linux-image-*.deb image
dpkg --fsys-tarfile linux-source-*.deb | tar -xO ./usr/src/linux-source-6.1.tar.xz |
    stand_ins linux-source-6.1
make -s -C "/usr/src/linux-headers-$version" M="$work/extra" modules
pack_kernel /bin/busybox

bootstrap --variant=apt --include="$SYSTEM" bookworm "$out/tree"
mkdir "$archive"
(cd "$archive" && $download espeak-ng python3-spidev)
wrap_wheel lgpio "$archive"
wrap_wheel rpi-lgpio "$archive"
index_archive "$out/tree"
