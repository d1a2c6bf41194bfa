// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.xi;

/** Messages for tests, with CRLF as on the wire. */
public final class Samples {
    public static final String ID = "0a1b2c3d-0000-1000-8000-00000000abcd";
    public static final String TYPE = "multipart/related; boundary=LINE; type=\"text/xml\"; start=\"<root@test>\"";
    public static final String PAYLOAD = "<Order>\r\n<Item>7</Item>\n</Order>";
    public static final String MAIN = """
            <x:Main versionMajor="003" versionMinor="001" s:mustUnderstand="1">
            <x:MessageClass>ApplicationMessage</x:MessageClass><x:ProcessingMode>asynchronous</x:ProcessingMode>
            <x:MessageId>0a1b2c3d-0000-1000-8000-00000000abcd</x:MessageId><x:TimeSent>2025-01-31T08:00:00Z</x:TimeSent>
            <x:Sender><x:Party agency="016" scheme="DUNS">012345678</x:Party><x:Service>SHOP</x:Service></x:Sender>
            <x:Receiver><x:Service>ERP</x:Service></x:Receiver>
            <x:Interface namespace="urn:example:orders">Order_Out</x:Interface></x:Main>
            """;
    public static final String RELIABLE =
            "<x:ReliableMessaging><x:QualityOfService>ExactlyOnce</x:QualityOfService></x:ReliableMessaging>";
    public static final String MANIFEST = """
            <x:Manifest xmlns:l="http://www.w3.org/1999/xlink"><x:Payload l:href="cid:doc@test">\
            <x:Name>MainDocument</x:Name><x:Type>Application</x:Type></x:Payload></x:Manifest>""";

    private Samples() {}

    public static String envelope(String blocks, String body) {
        return "<s:Envelope xmlns:s=\"http://schemas.xmlsoap.org/soap/envelope/\" xmlns:x=\"http://sap.com/xi/XI/Message/30\">"
                + "<s:Header>" + blocks + "</s:Header><s:Body>" + body + "</s:Body></s:Envelope>";
    }

    /** A message without documents. */
    public static String bare() {
        return envelope(RELIABLE + MAIN, "");
    }

    /** A message with a main document. */
    public static String order() {
        return multipart(part("root@test", envelope(RELIABLE + MAIN, MANIFEST)), part("doc@test", PAYLOAD));
    }

    public static String part(String id, String content) {
        return "Content-ID: <" + id + ">\r\nContent-Type: text/xml\r\n\r\n" + content;
    }

    public static String multipart(String... parts) {
        return "--LINE\r\n" + String.join("\r\n--LINE\r\n", parts) + "\r\n--LINE--\r\n";
    }
}
