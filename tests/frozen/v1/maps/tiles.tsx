<tileset name="tiles" tilewidth="16" tileheight="16">
 <tile id="0"><properties><property name="layer" value="0"/></properties></tile>
 <tile id="1"><properties><property name="layer" value="1"/></properties></tile>
 <tile id="2"><properties><property name="layer" value="2"/></properties></tile>
 <tile id="3"><properties><property name="layer" value="3"/></properties></tile>
 <tile id="4"><properties><property name="layer" value="5"/></properties></tile>
 <tile id="5"><properties><property name="layer" value="11"/></properties></tile>
 <tile id="6"><properties><property name="treasure" value="true"/></properties></tile>
 <tile id="7"><properties><property name="grass" value="true"/></properties></tile>
 <tile id="8"><properties><property name="water" value="true"/></properties></tile>
 <tile id="9"><properties><property name="swamp" value="true"/></properties></tile>
 <tile id="10"><properties><property name="ledge" value="down"/></properties></tile>
 <tile id="11"><properties><property name="ice" value="true"/></properties></tile>
 <tile id="12"><properties><property name="push" value="right"/></properties></tile>
 <tile id="13"><properties><property name="door" value="true"/></properties></tile>
 <tile id="14"><properties><property name="impassable" value="true"/></properties></tile>
</tileset>
