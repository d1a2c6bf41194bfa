<?xml version="1.0" encoding="UTF-8"?>
<xiObj xmlns="urn:sap-com:xi">
  <idInfo VID="1"><key typeID="ifmtypedef"><elem>DT_SalesOrder</elem><elem>urn:example:erp</elem></key></idInfo>
  <content>
    <type><schema>
      <xsd:schema xmlns:xsd="http://www.w3.org/2001/XMLSchema" xmlns="urn:example:erp" targetNamespace="urn:example:erp">
        <xsd:complexType name="DT_SalesOrder">
          <xsd:sequence>
            <xsd:element name="Reference" type="xsd:string"/>
            <xsd:element name="Plant" type="xsd:string"/>
            <xsd:element name="Country" type="xsd:string"/>
          </xsd:sequence>
        </xsd:complexType>
      </xsd:schema>
    </schema></type>
  </content>
</xiObj>
