<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="ground" tilewidth="64" tileheight="32" tilecount="160" columns="16">
 <image source="ground.png" width="1024" height="320" />
</tileset>
