// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.form;

import io.xiheader.content.Content;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.conversion.ConversionCheck;
import io.xiheader.internal.engine.XiEngine;
import io.xiheader.internal.message.Bodies;
import io.xiheader.internal.message.ConvertedDocuments;
import io.xiheader.internal.message.ExchangeSpool;
import io.xiheader.internal.message.TextDocuments;
import io.xiheader.routing.Conversion;
import io.xiheader.rules.ConversionFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Processor;
import org.apache.camel.support.ResourceHelper;
import org.apache.commons.io.function.Uncheck;

/** The option {@code conversion} of {@code xiheader:read} and {@code xiheader:write}. */
public final class TextForm {
    private TextForm() {}

    /** Reads the wire form, and then makes XML of the text that it held. */
    public static Processor reader(XiEngine engine, String name, Processor wireForm) {
        Supplier<Conversion> conversions = find(engine, name, ConversionCheck::forReading);
        return exchange -> {
            wireForm.process(exchange);
            Message message = exchange.getMessage();
            Conversion conversion = conversions.get();
            if (TextDocuments.splits(conversion)) {
                ConvertedDocuments.Pass documents = new ConvertedDocuments(message, conversion).open();
                ExchangeSpool.of(exchange).closeAtEnd(documents);
                TextDocuments.setXml(message, Content.EMPTY);
                message.setBody(bodies(documents, exchange));
            } else {
                TextDocuments.toXml(message, conversion);
            }
        };
    }

    /** Makes text of the XML, and then writes the wire form around it. */
    public static Processor writer(XiEngine engine, String name, Processor wireForm) {
        Supplier<Conversion> conversions = find(engine, name, ConversionCheck::forWriting);
        return exchange -> {
            TextDocuments.toText(exchange.getMessage(), conversions.get());
            wireForm.process(exchange);
        };
    }

    /** A resource or bean is read once; a name in the rules is looked up for each message. */
    private static Supplier<Conversion> find(XiEngine engine, String name, Function<Conversion, List<String>> check) {
        CamelContext context = engine.camelContext();
        Conversion fixed = ResourceHelper.hasScheme(name)
                ? load(context, name)
                : context.getRegistry().lookupByNameAndType(name, Conversion.class);
        Supplier<Conversion> current =
                fixed != null ? () -> fixed : () -> TextDocuments.conversion(engine.rules(), name, Optional.empty());
        List<String> problems = check.apply(current.get());
        if (!problems.isEmpty()) {
            throw new IllegalArgumentException("The conversion " + name + " " + String.join(", and ", problems));
        }
        return current;
    }

    private static Conversion load(CamelContext context, String resource) {
        try (InputStream in = ResourceHelper.resolveMandatoryResourceAsInputStream(context, resource)) {
            return ConversionFile.load(in, resource);
        } catch (IOException e) {
            throw new IllegalArgumentException("The conversion " + resource + " cannot be read", e);
        }
    }

    private static Iterator<Object> bodies(ConvertedDocuments.Pass documents, Exchange exchange) {
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return documents.hasNext();
            }

            @Override
            public Object next() {
                return Uncheck.get(() -> {
                    Content document = documents.next();
                    return document.size() <= Spool.MEMORY_BUDGET
                            ? document.toBytes()
                            : Bodies.streamOf(document, exchange);
                });
            }
        };
    }
}
