Content-Type: multipart/related; boundary=part; type="text/xml"; start="<envelope@example.org>"

--part
Content-ID: <envelope@example.org>
Content-Type: text/xml; charset=utf-8

<soap:Envelope xmlns:soap="http://schemas.xmlsoap.org/soap/envelope/" xmlns:xi="http://sap.com/xi/XI/Message/30">
  <soap:Header>
    <xi:Main versionMajor="3" versionMinor="0" soap:mustUnderstand="1">
      <xi:MessageClass>ApplicationMessage</xi:MessageClass>
      <xi:ProcessingMode>asynchronous</xi:ProcessingMode>
      <xi:MessageId>5f0c6a52-7d1e-4b83-9a46-2c8e0b7d4712</xi:MessageId>
      <xi:TimeSent>2026-03-02T08:15:00Z</xi:TimeSent>
      <xi:Sender><xi:Service>SHOP</xi:Service></xi:Sender>
      <xi:Interface namespace="urn:example:orders">Order_Out</xi:Interface>
    </xi:Main>
    <xi:ReliableMessaging soap:mustUnderstand="1">
      <xi:QualityOfService>ExactlyOnce</xi:QualityOfService>
    </xi:ReliableMessaging>
  </soap:Header>
  <soap:Body>
    <xi:Manifest xmlns:xlink="http://www.w3.org/1999/xlink">
      <xi:Payload xlink:href="cid:order@example.org">
        <xi:Name>MainDocument</xi:Name>
        <xi:Type>Application</xi:Type>
      </xi:Payload>
    </xi:Manifest>
  </soap:Body>
</soap:Envelope>
--part
Content-ID: <order@example.org>
Content-Type: application/xml

<o:Order xmlns:o="urn:example:orders"><Number>4712</Number><Status>draft</Status><Country>CH</Country></o:Order>
--part--
