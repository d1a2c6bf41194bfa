// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.form;

import io.xiheader.content.Part;
import io.xiheader.internal.arrival.Arrival;
import io.xiheader.internal.format.json.JsonRules;
import io.xiheader.internal.format.json.JsonToXml;
import io.xiheader.internal.format.json.XmlToJson;
import io.xiheader.internal.message.Bodies;
import io.xiheader.internal.message.XiDocuments;
import java.io.IOException;
import org.apache.camel.Exchange;
import org.apache.camel.Message;

/** JSON outside and XML inside, converted as PI's REST adapter does. */
public record JsonForm(JsonRules forReading, JsonRules forWriting) implements WireForm {
    /** Any data counts, so that an answer which is no JSON is an error. */
    @Override
    public boolean recognises(Exchange exchange) throws IOException {
        return Bodies.of(exchange.getMessage()).size() > 0;
    }

    @Override
    public void read(Exchange exchange) throws IOException {
        Message message = exchange.getMessage();
        XiDocuments.setMain(
                message, JsonToXml.convert(XiDocuments.mainOf(message), forReading, Bodies.spool(exchange)));
        Arrival.complete(message);
    }

    @Override
    public void write(Exchange exchange) throws IOException {
        Message message = exchange.getMessage();
        Arrival.complete(message);
        Part json = XmlToJson.convert(XiDocuments.mainOf(message), forWriting, Bodies.spool(exchange));
        XiDocuments.setMain(message, json);
    }
}
