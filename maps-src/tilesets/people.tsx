<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="people" tilewidth="16" tileheight="16" tilecount="12" columns="6">
 <image source="people.png" width="96" height="32"/>
</tileset>
