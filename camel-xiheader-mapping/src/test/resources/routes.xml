<routes>
  <route>
    <from uri="direct:soap"/>
    <to uri="xiheader:read?format=soap"/>
    <to uri="xiheader:map:{{mappings}}/order.mmap?Plant=1000"/>
    <to uri="xiheader:write?format=json&amp;jsonTypes=Plant:string"/>
  </route>
  <route>
    <from uri="direct:json"/>
    <to uri="xiheader:read?format=json&amp;jsonRoot=Order"/>
    <to uri="xiheader:map:{{mappings}}/plain.xsl"/>
    <to uri="xiheader:write?format=soap"/>
  </route>
  <route>
    <from uri="direct:idoc"/>
    <to uri="xiheader:read?format=idoc"/>
    <to uri="xiheader:map:{{own}}/ledger.xsl"/>
    <to uri="xiheader:write?conversion=ledger"/>
  </route>
  <route>
    <from uri="direct:csv"/>
    <to uri="xiheader:read?conversion=order"/>
    <to uri="xiheader:map:{{mappings}}/operation.yaml"/>
    <to uri="xiheader:write?format=idoc&amp;systemId=WMS&amp;client=200"/>
  </route>
  <route>
    <from uri="direct:xslt3"/>
    <to uri="xiheader:read?format=soap"/>
    <to uri="xiheader:map:{{mappings}}/version3.xsl"/>
  </route>
  <route>
    <from uri="direct:java"/>
    <to uri="xiheader:map:class:{{echo}}?Text=hello"/>
  </route>
</routes>
