<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="far-trees" tilewidth="128" tileheight="208" tilecount="8" columns="4">
 <tileoffset x="-32" y="0" />
 <image source="../hamlet/trees.png" width="512" height="416" />
</tileset>