// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component;

import java.util.List;
import org.apache.camel.Exchange;
import org.apache.camel.spi.BrowsableEndpoint;

/** An {@code xiheader:queue} endpoint, whose newest waiting messages Camel's tools can browse. */
final class QueueEndpoint extends XiHeaderEndpoint implements BrowsableEndpoint {
    private int browseLimit = 100;

    QueueEndpoint(String uri, XiHeaderComponent component, String name) {
        super(uri, component, Step.queue, name);
    }

    @Override
    public List<Exchange> getExchanges() {
        ComponentEngine engine = getComponent().runningState();
        return engine.openStore()
                .map(store -> store.browse(getArgument(), browseLimit, this, engine.rules()))
                .orElse(List.of());
    }

    @Override
    public int getBrowseLimit() {
        return browseLimit;
    }

    @Override
    public void setBrowseLimit(int browseLimit) {
        this.browseLimit = browseLimit;
    }
}
