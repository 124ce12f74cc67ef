<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="letters" tilewidth="16" tileheight="16" spacing="3" margin="2" tilecount="3" columns="3">
 <image source="letters.png" width="58" height="20"/>
</tileset>
