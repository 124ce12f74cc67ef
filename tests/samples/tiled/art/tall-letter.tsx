<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tall-letter" tilewidth="24" tileheight="40" tilecount="1" columns="1">
 <tileoffset x="-3" y="2"/>
 <image source="tall-letter.png" width="24" height="40"/>
</tileset>
