<?xml version="1.0" encoding="UTF-8"?>
<xiObj xmlns="urn:sap-com:xi">
  <idInfo VID="1"><key typeID="ifmmessage"><elem>SalesOrder</elem><elem>urn:example:erp</elem></key></idInfo>
  <generic><lnks>
    <lnkRole role="TYPE" kpos="1"><lnk><key typeID="ifmtypedef"><elem>DT_SalesOrder</elem><elem>urn:example:erp</elem></key></lnk></lnkRole>
  </lnks></generic>
  <content>
    <messageType><xmlPayloadNs>urn:example:erp</xmlPayloadNs></messageType>
  </content>
</xiObj>
