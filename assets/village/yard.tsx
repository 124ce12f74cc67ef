<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="yard" tilewidth="64" tileheight="96" tilecount="52" columns="52">
 <properties>
  <property name="depthMap" type="file" value="yard-depth.png" />
  <property name="depthRange" type="string" value="-0.35, 1.32" />
 </properties>
 <image source="yard.png" width="3328" height="96" />
 <tile id="0">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="yaws" type="int" value="4" />
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="yaws" type="int" value="4" />
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="yaws" type="int" value="4" />
  </properties>
 </tile>
 <tile id="12">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="yaws" type="int" value="4" />
  </properties>
 </tile>
 <tile id="16">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="yaws" type="int" value="4" />
  </properties>
 </tile>
 <tile id="20">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="yaws" type="int" value="4" />
  </properties>
 </tile>
 <tile id="24">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="yaws" type="int" value="4" />
  </properties>
 </tile>
 <tile id="28">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="yaws" type="int" value="4" />
  </properties>
 </tile>
 <tile id="32">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="yaws" type="int" value="4" />
  </properties>
 </tile>
 <tile id="36">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="yaws" type="int" value="4" />
  </properties>
 </tile>
 <tile id="40">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="yaws" type="int" value="4" />
  </properties>
 </tile>
 <tile id="44">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="yaws" type="int" value="4" />
  </properties>
 </tile>
 <tile id="48">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="yaws" type="int" value="4" />
  </properties>
 </tile>
</tileset>
