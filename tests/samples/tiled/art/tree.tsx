<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tree" tilewidth="128" tileheight="256" tilecount="1" columns="1">
 <tileoffset x="-30" y="6"/>
 <image source="tree.png" width="128" height="256"/>
</tileset>
