<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="water" tilewidth="64" tileheight="32" tilecount="48" columns="16">
 <image source="water.png" width="1024" height="96" />
</tileset>
