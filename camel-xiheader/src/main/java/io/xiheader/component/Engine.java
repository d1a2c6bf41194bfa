// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component;

import io.xiheader.component.exchange.ExchangeWatcher;
import io.xiheader.component.exchange.XiEngine;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import java.nio.file.Path;
import org.apache.camel.CamelContext;
import org.apache.camel.spi.ManagementStrategy;
import org.apache.camel.support.service.ServiceHelper;
import org.apache.camel.support.service.ServiceSupport;
import org.apache.camel.util.InetAddressUtil;
import org.jspecify.annotations.Nullable;

/** The running state of a component, apart from its options. */
final class Engine extends ServiceSupport implements XiEngine {
    private final XiHeaderComponent component;
    private volatile @Nullable String defaultName;

    Engine(XiHeaderComponent component) {
        this.component = component;
    }

    @Override
    public CamelContext camelContext() {
        return component.getCamelContext();
    }

    @Override
    public String engineName() {
        String name = component.getEngineName() == null ? defaultName : component.getEngineName();
        if (name == null) {
            String host = InetAddressUtil.getLocalHostNameSafe();
            Path folder = Path.of(component.getDataDirectory()).toAbsolutePath().normalize();
            String place = MessageId.derivedFrom(host, folder.toString()).normalized();
            name = "camel." + place.substring(0, 8) + "." + host;
            defaultName = name;
        }
        return name;
    }

    @Override
    public void refused(@Nullable XiHeader header, Throwable cause) {}

    @Override
    public boolean acknowledged(XiHeader acknowledgment, String status, String text) {
        return false;
    }

    @Override
    public boolean canAcknowledge(XiHeader request) {
        return false;
    }

    /** Every exchange of the context pays a little for this, so only the steps that need it ask for it. */
    synchronized void watchExchanges() {
        ManagementStrategy management = camelContext().getManagementStrategy();
        if (management.getEventNotifiers().stream().noneMatch(ExchangeWatcher.class::isInstance)) {
            ExchangeWatcher watcher = new ExchangeWatcher();
            ServiceHelper.startService(watcher);
            management.addEventNotifier(watcher);
        }
    }
}
