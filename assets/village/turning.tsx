<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="turning" tilewidth="64" tileheight="96" tilecount="16" columns="8">
 <image source="turning.png" width="512" height="192" />
 <tile id="0">
  <properties>
   <property name="shape" value="card" />
   <property name="solid" type="bool" value="true" />
   <property name="yaws" type="int" value="4" />
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="shape" value="card" />
   <property name="solid" type="bool" value="true" />
   <property name="yaws" type="int" value="4" />
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="shape" value="card" />
   <property name="solid" type="bool" value="true" />
   <property name="yaws" type="int" value="4" />
  </properties>
 </tile>
 <tile id="12">
  <properties>
   <property name="shape" value="card" />
   <property name="solid" type="bool" value="true" />
   <property name="yaws" type="int" value="4" />
  </properties>
 </tile>
</tileset>
