<ns1:SalesOrder xmlns:ns1="urn:example:erp">
  <Reference>4711</Reference>
  <Plant>1000</Plant>
  <Country>756</Country>
</ns1:SalesOrder>
