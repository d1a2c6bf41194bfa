<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/">
  <s:Body>
    <o:Order xmlns:o="urn:example:orders"><Number>4713</Number><Status>placed</Status><Country>AT</Country></o:Order>
  </s:Body>
</s:Envelope>
