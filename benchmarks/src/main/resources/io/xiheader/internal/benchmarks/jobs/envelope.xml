<?xml version="1.0" encoding="UTF-8"?>
<SOAP:Envelope xmlns:SOAP="http://schemas.xmlsoap.org/soap/envelope/" xmlns:SAP="http://sap.com/xi/XI/Message/30">
<SOAP:Header>
<SAP:Main versionMajor="3" versionMinor="1" SOAP:mustUnderstand="1">
<SAP:MessageClass>ApplicationMessage</SAP:MessageClass>
<SAP:ProcessingMode>asynchronous</SAP:ProcessingMode>
<SAP:MessageId>5f0c6a52-7d1e-4b83-9a46-2c8e0b7d4711</SAP:MessageId>
<SAP:RefToMessageId>0b9d1c44-21aa-4f07-8c35-6e1f0a2b0815</SAP:RefToMessageId>
<SAP:ConversationId>ORDER_4711</SAP:ConversationId>
<SAP:TimeSent>2026-03-02T08:15:00Z</SAP:TimeSent>
<SAP:Sender><SAP:Party agency="016" scheme="DUNS">012345678</SAP:Party><SAP:Service>SHOP</SAP:Service></SAP:Sender>
<SAP:Receiver><SAP:Party agency="009" scheme="GLN">4012345000009</SAP:Party><SAP:Service>WAREHOUSE</SAP:Service></SAP:Receiver>
<SAP:Interface namespace="urn:example:orders">Order_Out</SAP:Interface>
</SAP:Main>
<SAP:ReliableMessaging SOAP:mustUnderstand="1" SystemAckRequested="false" SystemErrorAckRequested="true" ApplicationAckRequested="false" ApplicationErrorAckRequested="true">
<SAP:QualityOfService>ExactlyOnceInOrder</SAP:QualityOfService>
<SAP:QueueId>ORDERS_DE</SAP:QueueId>
</SAP:ReliableMessaging>
</SOAP:Header>
<SOAP:Body/>
</SOAP:Envelope>
