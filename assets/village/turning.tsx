<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="turning" tilewidth="64" tileheight="96" tilecount="48" columns="8">
 <image source="turning.png" width="512" height="576" />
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
 <tile id="16">
  <properties>
   <property name="shape" value="card" />
   <property name="solid" type="bool" value="true" />
   <property name="yaws" type="int" value="4" />
  </properties>
 </tile>
 <tile id="20">
  <properties>
   <property name="shape" value="card" />
   <property name="solid" type="bool" value="true" />
   <property name="yaws" type="int" value="4" />
  </properties>
 </tile>
 <tile id="24">
  <properties>
   <property name="shape" value="card" />
   <property name="solid" type="bool" value="true" />
   <property name="yaws" type="int" value="4" />
  </properties>
 </tile>
 <tile id="28">
  <properties>
   <property name="shape" value="card" />
   <property name="solid" type="bool" value="true" />
   <property name="yaws" type="int" value="4" />
  </properties>
 </tile>
 <tile id="32">
  <properties>
   <property name="shape" value="card" />
   <property name="solid" type="bool" value="true" />
   <property name="yaws" type="int" value="4" />
  </properties>
 </tile>
 <tile id="36">
  <properties>
   <property name="shape" value="card" />
   <property name="solid" type="bool" value="true" />
   <property name="yaws" type="int" value="4" />
  </properties>
 </tile>
 <tile id="40">
  <properties>
   <property name="shape" value="card" />
   <property name="solid" type="bool" value="true" />
   <property name="yaws" type="int" value="4" />
  </properties>
 </tile>
 <tile id="44">
  <properties>
   <property name="shape" value="card" />
   <property name="solid" type="bool" value="true" />
   <property name="yaws" type="int" value="4" />
  </properties>
 </tile>
</tileset>
