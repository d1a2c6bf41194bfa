// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.routing.RulesSource;
import io.xiheader.format.xi.Envelope;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.ExchangeWatcher;
import io.xiheader.internal.engine.Records;
import io.xiheader.internal.engine.TemporaryStores;
import io.xiheader.internal.engine.XiEngine;
import io.xiheader.internal.queue.store.admin.FileRows;
import io.xiheader.internal.schema.Schemas;
import io.xiheader.internal.steps.mapping.MappingLibrary;
import io.xiheader.internal.steps.queue.QueueRuntime;
import io.xiheader.internal.steps.queue.ResequencerConsumer;
import io.xiheader.queue.QueueEvent;
import io.xiheader.queue.QueueOperator;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.Route;
import org.apache.camel.RuntimeCamelException;
import org.apache.camel.ServiceStatus;
import org.apache.camel.spi.ManagementStrategy;
import org.apache.camel.spi.RouteController;
import org.apache.camel.support.service.ServiceHelper;
import org.apache.camel.support.service.ServiceSupport;
import org.apache.camel.util.InetAddressUtil;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** The running state of a component, apart from its options. */
final class ComponentEngine extends ServiceSupport implements XiEngine {
    private final XiHeaderComponent component;
    private final List<Consumer<QueueEvent>> listeners = new CopyOnWriteArrayList<>();
    private final Map<String, Processor> clients = new ConcurrentHashMap<>();
    private final UUID salt = UUID.randomUUID();
    private volatile @Nullable String defaultName;
    private volatile @Nullable RulesSource rules;
    private volatile @Nullable ProducerTemplate template;
    private volatile @Nullable QueueRuntime store;

    private volatile @Nullable MappingLibrary mappings;

    /** After a stop nothing is opened again: a worker that outlives it would keep the store's lock for good. */
    private boolean stopped;

    ComponentEngine(XiHeaderComponent component) {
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
            String place = MessageId.derivedFrom(host, folder + distinction()).normalized();
            name = "camel." + place.substring(0, 8) + "." + host;
            defaultName = name;
        }
        return name;
    }

    /** Only SQLite keeps a second engine out of the data folder. Without a fixed port, nothing lasting tells two apart. */
    private String distinction() {
        Integer port = component.getHttp().getPort();
        return component.getDataSource() == null ? "" : ":" + (port == null || port == 0 ? salt : port);
    }

    @Override
    public RuleSet rules() {
        return rulesSource().current();
    }

    @Override
    public ProducerTemplate template() {
        ProducerTemplate known = template;
        return known == null ? createTemplate() : known;
    }

    @Override
    public Records records() {
        return openStore().map(QueueRuntime::records).orElse(Records.NONE);
    }

    @Override
    public Optional<FileRows> filesInPlace() {
        return openStore().map(QueueRuntime::filesInPlace);
    }

    @Override
    public void acknowledged(Envelope acknowledgment, @Nullable String login) {
        openStore().ifPresent(open -> open.acknowledged(acknowledgment, login));
    }

    @Override
    public Optional<Boolean> reserveId(XiHeader header, int hop, String place) {
        return openStore().map(open -> open.directSends().reserveId(header, hop, place));
    }

    @Override
    public void sendFromQueue(
            Exchange exchange,
            XiHeader header,
            String destination,
            boolean oneOfASeries,
            IOConsumer<XiHeader> transport)
            throws IOException {
        store().directSends().sendFromQueue(exchange, header, destination, oneOfASeries, transport);
    }

    @Override
    public Map<String, Processor> clients() {
        return clients;
    }

    @Override
    public boolean canAcknowledge(XiHeader request) {
        return rules().ackTo(request.sender()).isPresent()
                && openStore().filter(open -> open.hasCopyOf(request)).isPresent();
    }

    @Override
    public RulesSource rulesSource() {
        RulesSource known = rules;
        return known == null ? loadRules() : known;
    }

    @Override
    public Schemas schemas() {
        MappingLibrary known = mappings;
        return (known == null ? mappings() : known).schemas();
    }

    synchronized MappingLibrary mappings() {
        if (mappings == null) {
            mappings = new MappingLibrary(
                    camelContext(),
                    () -> rulesSource()
                            .file()
                            .map(file -> "file:" + file)
                            .orElseGet(() -> camelContext()
                                    .resolvePropertyPlaceholders(Objects.toString(component.getRules(), ""))));
        }
        return mappings;
    }

    /** Opens the store at the first call, so that an application that only reads headers starts no database. */
    QueueRuntime store() {
        QueueRuntime known = store;
        return known == null ? createStore() : known;
    }

    Optional<QueueRuntime> openStore() {
        return Optional.ofNullable(store);
    }

    @Override
    public Optional<QueueOperator> operator() {
        return openStore().map(QueueRuntime::operator);
    }

    @Override
    public List<Consumer<QueueEvent>> listeners() {
        return listeners;
    }

    /** The component's rules option has changed. */
    synchronized void forgetRules() {
        if (rules != null) {
            rules.close();
            rules = null;
            openStore().ifPresent(open -> open.rulesChanged(rules()));
        }
    }

    @Override
    protected synchronized void doInit() {
        if (stopped) {
            stopped = false;
            forgetRules();
        }
    }

    @Override
    protected void doStart() {
        doInit();
        mappings().load(rules()); // a bad rules file or mapping stops the start
        if (ExchangeWatcher.hasDynamicEndpoints(camelContext()) && !poolsExchanges()) {
            watchExchanges();
        }
    }

    @Override
    protected void doStop() {
        synchronized (this) {
            stopped = true;
        }
        TemporaryStores.closed(this);
        // Outside the lock: the store waits for threads that may be asking for the rules or the template.
        openStore().ifPresent(QueueRuntime::close);
        synchronized (this) {
            store = null;
            ServiceHelper.stopService(template);
            template = null;
            if (rules != null) {
                rules.close();
            }
        }
    }

    private synchronized RulesSource loadRules() {
        if (rules == null) {
            String resource = component.getRules();
            RuleSet built = component.getRuleSet();
            if (resource != null && built != null) {
                throw new IllegalArgumentException("The options rules and ruleSet exclude each other");
            }
            rules = resource == null
                    ? RulesSource.of(camelContext(), built == null ? RuleSet.empty() : built)
                    : RulesSource.open(
                            camelContext(),
                            camelContext().resolvePropertyPlaceholders(resource),
                            changed -> openStore().ifPresent(open -> open.rulesChanged(changed)));
            rules.alsoCheck(changed -> mappings().load(changed));
        }
        return rules;
    }

    private synchronized ProducerTemplate createTemplate() {
        if (template == null) {
            requireRunning();
            template = camelContext().createProducerTemplate();
        }
        return template;
    }

    private synchronized QueueRuntime createStore() {
        if (store == null) {
            requireRunning();
            Path folder = Path.of(component.getDataDirectory());
            Optional<Path> temporary = TemporaryStores.inPlaceOf(folder);
            store = new QueueRuntime(
                    this,
                    temporary.orElse(folder),
                    temporary.isPresent() ? null : component.getDataSource(),
                    component.getStore(),
                    event -> listeners.forEach(listener -> listener.accept(event)));
            TemporaryStores.opened(this, temporary.orElse(folder), this::reopenStore);
        }
        return store;
    }

    /** For tests. A queue's consumer is tied to its store, so its route stops meanwhile. */
    private void reopenStore() {
        RouteController routes = camelContext().getRouteController();
        Map<String, ServiceStatus> running = new LinkedHashMap<>();
        for (Route route : camelContext().getRoutes()) {
            ServiceStatus status = routes.getRouteStatus(route.getId());
            if (route.getConsumer() instanceof ResequencerConsumer && (status.isStarted() || status.isSuspended())) {
                running.put(route.getId(), status);
            }
        }
        try {
            for (String id : running.keySet()) {
                routes.stopRoute(id);
            }
            openStore().ifPresent(QueueRuntime::close);
            store = null;
            QueueRuntime unused = store();
            for (Map.Entry<String, ServiceStatus> route : running.entrySet()) {
                routes.startRoute(route.getKey());
                if (route.getValue().isSuspended()) {
                    routes.suspendRoute(route.getKey());
                }
            }
        } catch (Exception e) {
            throw RuntimeCamelException.wrapRuntimeException(e);
        }
    }

    private boolean poolsExchanges() {
        return camelContext()
                .getCamelContextExtension()
                .getProcessorExchangeFactory()
                .isPooled();
    }

    private void requireRunning() {
        if (stopped) {
            throw new XiException(XiException.Prospect.RECEIVER_DOWN, "The component has been stopped");
        }
    }

    /** Every exchange of the context pays a little for this, so only the steps that need it ask for it. */
    synchronized void watchExchanges() {
        if (poolsExchanges()) {
            throw new IllegalStateException(
                    "xiheader cannot tell the messages of a route apart while Camel pools its exchanges."
                            + " Remove camel.main.exchange-factory=pooled");
        }
        ManagementStrategy management = camelContext().getManagementStrategy();
        if (management.getEventNotifiers().stream().noneMatch(ExchangeWatcher.class::isInstance)) {
            ExchangeWatcher watcher = new ExchangeWatcher();
            ServiceHelper.startService(watcher);
            management.addEventNotifier(watcher);
        }
    }
}
