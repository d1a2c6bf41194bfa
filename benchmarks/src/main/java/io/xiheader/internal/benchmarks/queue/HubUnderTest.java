// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.benchmarks.queue;

import java.nio.file.Path;
import org.apache.camel.Processor;

/**
 * Takes XI messages over HTTP with a login, routes them by a condition on the end of their payload, gives them a
 * priority, stores them, and hands them to a receiver.
 */
interface HubUnderTest extends AutoCloseable {
    String PATH = "/sap/xi/engine";
    String USER = "shop";

    int port();

    /** How many deliveries its queue has committed. */
    long completed();

    @Override
    void close();

    interface Factory {
        HubUnderTest start(Path folder, String password, Processor receiver) throws Exception;
    }
}
