// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.server;

import io.xiheader.component.http.HttpCall;
import io.xiheader.component.http.HttpHost;
import io.xiheader.internal.engine.XiEngine;
import io.xiheader.internal.intake.PartnerAddresses;
import io.xiheader.internal.support.ErrorTexts;
import io.xiheader.rules.RuleSet;
import java.io.Closeable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.camel.util.IOHelper;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Serves the paths that the rules' senders call, and no others: the host may be the application's. A path that a reload
 * has removed stays ours, and answers that no sender has it.
 */
final class PartnerPaths implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(PartnerPaths.class);

    private final XiEngine engine;
    private final HttpHost host;
    private final List<String> servedAnyway;
    private final Consumer<HttpCall> handler;
    private final Map<String, Closeable> served = new HashMap<>();
    private @Nullable Closeable following;
    private volatile @Nullable Known known;

    private record Known(RuleSet rules, PartnerAddresses addresses) {}

    PartnerPaths(XiEngine engine, HttpHost host, List<String> servedAnyway, Consumer<HttpCall> handler) {
        this.engine = engine;
        this.host = host;
        this.servedAnyway = servedAnyway;
        this.handler = handler;
    }

    synchronized void open() throws Exception {
        following = engine.rulesSource().afterReload(this::follow);
        for (String path : addresses().paths()) {
            serve(path);
        }
    }

    /** Those of the rules in force. */
    PartnerAddresses addresses() {
        RuleSet rules = engine.rules();
        Known now = known;
        if (now == null || !now.rules.equals(rules)) {
            now = new Known(rules, new PartnerAddresses(rules.senders()));
            known = now;
        }
        return now.addresses;
    }

    @Override
    public synchronized void close() {
        IOHelper.close(following);
        following = null;
        served.values().forEach(IOHelper::close);
        served.clear();
    }

    private synchronized void follow() {
        for (String path : following == null ? List.<String>of() : addresses().paths()) {
            try {
                serve(path);
            } catch (Exception e) {
                LOG.error("The senders at {} cannot be served: {}", path, ErrorTexts.of(e));
            }
        }
    }

    private void serve(String path) throws Exception {
        if (!served.containsKey(path) && !servedAnyway.contains(path)) {
            served.put(path, host.serve(path, handler));
        }
    }
}
