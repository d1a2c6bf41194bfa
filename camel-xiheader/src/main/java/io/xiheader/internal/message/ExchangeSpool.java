// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.message;

import io.xiheader.internal.content.Spool;
import java.io.Closeable;
import java.util.ArrayList;
import java.util.List;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.spi.UnitOfWork;
import org.apache.camel.support.SynchronizationAdapter;
import org.apache.camel.util.IOHelper;

/** Keeps a spool until the last exchange that uses it is done. */
public final class ExchangeSpool {
    private static final String PROPERTY = "CamelXiSpool";

    private final Spool spool = new Spool();
    private final List<Closeable> streams = new ArrayList<>();
    private int users;

    private ExchangeSpool() {}

    public static ExchangeSpool of(Exchange exchange) {
        // A copy of an exchange inherits the property, but may outlive the original, or be one of a million splits.
        if (exchange.getProperty(PROPERTY) instanceof Owned owned
                && owned.exchange == exchange
                && owned.spool.inUse()) {
            return owned.spool;
        }
        ExchangeSpool created = new ExchangeSpool();
        created.keepFor(exchange);
        exchange.setProperty(PROPERTY, new Owned(exchange, created));
        return created;
    }

    Spool spool() {
        return spool;
    }

    public synchronized void closeAtEnd(Closeable stream) {
        streams.add(stream);
    }

    public synchronized void keepFor(Exchange exchange) {
        users++;
        SynchronizationAdapter release = new SynchronizationAdapter() {
            @Override
            public void onDone(Exchange done) {
                release();
            }

            @Override
            public int getOrder() {
                return LOWEST; // after onCompletion routes, which may read the body
            }
        };
        // The result of a multicast branch is read after the branch is done; Camel names the unit that outlasts it.
        UnitOfWork parent = exchange.getProperty(ExchangePropertyKey.STREAM_CACHE_UNIT_OF_WORK, UnitOfWork.class);
        if (parent == null) {
            exchange.getExchangeExtension().addOnCompletion(release);
        } else {
            parent.addSynchronization(release);
        }
    }

    private synchronized boolean inUse() {
        return users > 0;
    }

    private synchronized void release() {
        if (--users == 0) {
            streams.forEach(IOHelper::close);
            streams.clear();
            spool.close();
        }
    }

    private record Owned(Exchange exchange, ExchangeSpool spool) {}
}
