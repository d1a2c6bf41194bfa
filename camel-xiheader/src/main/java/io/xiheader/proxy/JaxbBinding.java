// SPDX-License-Identifier: Apache-2.0
package io.xiheader.proxy;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.internal.message.Bodies;
import jakarta.xml.bind.JAXBContext;
import jakarta.xml.bind.JAXBException;
import jakarta.xml.bind.annotation.XmlRootElement;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.converter.jaxb.JaxbDataFormat;
import org.apache.camel.support.DefaultExchange;
import org.apache.camel.support.service.ServiceHelper;

/** One JAXB type as a payload. The only class of the proxy that needs camel-jaxb. */
final class JaxbBinding<T> {
    private final Class<T> type;
    private final JaxbDataFormat format;

    JaxbBinding(CamelContext context, Class<T> type) {
        this.type = type;
        try {
            format = new JaxbDataFormat(JAXBContext.newInstance(type));
        } catch (JAXBException e) {
            throw new IllegalArgumentException(type.getName() + " is no JAXB type", e);
        }
        format.setCamelContext(context);
        format.setPrettyPrint(false);
        format.setMustBeJAXBElement(true);
        format.setObjectFactory(true);
        if (!type.isAnnotationPresent(XmlRootElement.class)) {
            format.setPartClass(type);
        }
        ServiceHelper.startService(format);
    }

    byte[] write(T value) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        format.marshal(new DefaultExchange(format.getCamelContext()), value, bytes);
        return bytes.toByteArray();
    }

    T read(Exchange exchange) throws Exception {
        Object body = exchange.getMessage().getBody();
        if (!type.isInstance(body)) {
            try (InputStream in = Bodies.asXml(exchange.getMessage()).open()) {
                body = format.unmarshal(new DefaultExchange(format.getCamelContext()), in);
            }
        }
        if (!type.isInstance(body)) {
            throw new XiException(Prospect.PERMANENT, "The response is no " + type.getSimpleName());
        }
        return type.cast(body);
    }
}
