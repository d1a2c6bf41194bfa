// SPDX-License-Identifier: Apache-2.0
package io.xiheader.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/** Writes an order of any size: a head, as many items as it takes, and a summary. */
final class Orders {
    static final String NAMESPACE = "urn:example:orders";

    private static final String HEAD = """
            <?xml version="1.0" encoding="UTF-8"?>
            <Order xmlns="urn:example:orders" type="standard"><Head><Number>4711</Number><Country>%s</Country>\
            <Currency>EUR</Currency><Channel>web</Channel><Customer group="retail"><Id>10042</Id><City>Hamburg</City>\
            </Customer></Head>
            """;
    private static final byte[] ITEM = """
            <Item category="stock"><Material>M-100200</Material><Description>Hexagon bolt M8 x 40, zinc plated\
            </Description><Quantity unit="PCE">250</Quantity><Price>12.50</Price><Plant>1000</Plant></Item>
            """.getBytes(UTF_8);
    private static final String SUMMARY = "<Summary><Payment>%s</Payment><Shipping>road</Shipping></Summary></Order>";

    private Orders() {}

    static byte[] of(int size, String country, String payment) {
        ByteArrayOutputStream out = new ByteArrayOutputStream(size);
        try {
            write(out, size, country, payment);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }

    /** Writes exactly {@code size} bytes. */
    static void write(OutputStream out, long size, String country, String payment) throws IOException {
        byte[] head = HEAD.formatted(country).getBytes(UTF_8);
        byte[] summary = SUMMARY.formatted(payment).getBytes(UTF_8);
        out.write(head);
        long room = size - head.length - summary.length;
        for (; room >= ITEM.length; room -= ITEM.length) {
            out.write(ITEM);
        }
        out.write(" ".repeat((int) room).getBytes(UTF_8));
        out.write(summary);
    }
}
