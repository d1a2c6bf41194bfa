<?xml version="1.0" encoding="UTF-8"?>
<xiObj xmlns="urn:sap-com:xi">
  <idInfo VID="1"><key typeID="MAPPING"><elem>OM_Order</elem><elem>urn:example:erp</elem></key></idInfo>
  <generic><lnks>
    <lnkRole role="OUTBOUND_IF" kpos="1"><lnk><key typeID="ifmoper"><elem>Order_Out</elem><elem>urn:example:orders</elem></key></lnk></lnkRole>
    <lnkRole role="INBOUND_IF" kpos="1"><lnk><key typeID="ifmoper"><elem>SalesOrder_In</elem><elem>urn:example:erp</elem></key></lnk></lnkRole>
    <lnkRole role="REQUEST_TRAFO" kpos="1"><lnk><key typeID="XI_TRAFO"><elem>MM_Order</elem><elem>urn:example:erp</elem></key></lnk></lnkRole>
  </lnks></generic>
  <content>
    <Mapping><Multiplicity>1:1</Multiplicity></Mapping>
  </content>
</xiObj>
