<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/">
  <s:Body><Order><Line><Number>s1</Number><Country>CH</Country></Line></Order></s:Body>
</s:Envelope>
