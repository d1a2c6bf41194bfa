<?xml version="1.0" encoding="UTF-8"?>
<b:ValueMappingReadResponse xmlns:b="http://sap.com/xi/BASIS">
  <ValueMapping>
    <ValueMappingID>1</ValueMappingID><GroupName>Austria</GroupName>
    <Representation schemeAgencyID="SHOP" schemeID="Country">AT</Representation>
    <Representation schemeAgencyID="ERP" schemeID="ISO">040</Representation>
  </ValueMapping>
  <ValueMapping>
    <ValueMappingID>2</ValueMappingID><GroupName>Switzerland</GroupName>
    <Representation schemeAgencyID="SHOP" schemeID="Country">CH</Representation>
    <Representation schemeAgencyID="ERP" schemeID="ISO">756</Representation>
  </ValueMapping>
</b:ValueMappingReadResponse>
