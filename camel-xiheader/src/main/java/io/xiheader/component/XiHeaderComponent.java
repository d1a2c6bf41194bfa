// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component;

import io.xiheader.component.adapter.AdapterOptions;
import io.xiheader.component.format.Format;
import io.xiheader.component.http.HttpOptions;
import io.xiheader.component.http.HttpSteps;
import io.xiheader.component.queue.QueueOptions;
import io.xiheader.component.queue.StoreOptions;
import io.xiheader.component.routing.RulesSource;
import io.xiheader.internal.engine.Engines;
import io.xiheader.internal.http.server.ServerHosts;
import io.xiheader.internal.jms.JmsQosInstaller;
import io.xiheader.internal.monitoring.Monitoring;
import io.xiheader.queue.QueueEvent;
import io.xiheader.queue.QueueOperator;
import io.xiheader.rules.RuleSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.spi.Metadata;
import org.apache.camel.spi.annotations.Component;
import org.apache.camel.support.HealthCheckComponent;
import org.apache.camel.support.service.ServiceHelper;
import org.jspecify.annotations.Nullable;

/** The {@code xiheader:} endpoints, and the rules and the store that they share. */
@Component(XiHeaderComponent.SCHEME)
public class XiHeaderComponent extends HealthCheckComponent {
    public static final String SCHEME = "xiheader";

    @Metadata(
            description =
                    "The rules file, as a Camel resource such as file:rules.yaml. A file is reloaded when it changes.",
            supportFileReference = true)
    private @Nullable String rules;

    @Metadata(defaultValue = "xiheader-data", description = "The folder of the queue's SQLite store.")
    private String dataDirectory = "xiheader-data";

    @Metadata(
            description = "A PostgreSQL database for the queue, which several nodes can share. It is never autowired.")
    private @Nullable DataSource dataSource;

    @Metadata(
            label = "advanced",
            description =
                    "The name of this engine in hop lists and among the nodes of a store. The default is made of the host's name and the data directory; with PostgreSQL also of the port, or else of a random part.")
    private @Nullable String engineName;

    @Metadata(label = "advanced", description = "The defaults of the XI protocol's options, as one object.")
    private HttpOptions http = new HttpOptions();

    @Metadata(
            label = "advanced",
            description = "The defaults of the queue adapter's and the JMS form's options, as one object.")
    private AdapterOptions adapters = new AdapterOptions();

    @Metadata(label = "advanced", description = "The defaults of the queue's options, as one object.")
    private QueueOptions queue = new QueueOptions();

    @Metadata(label = "advanced", description = "The options that all queues share, as one object.")
    private StoreOptions store = new StoreOptions();

    @Metadata(label = "advanced", description = "Rules that were built in code, in place of a rules file.")
    private @Nullable RuleSet ruleSet;

    private final ComponentEngine engine = new ComponentEngine(this);
    private final Monitoring monitoring = new Monitoring(engine, this::isHealthCheckProducerEnabled);

    /** The context's component of this scheme. */
    public static XiHeaderComponent of(CamelContext context) {
        return context.getComponent(SCHEME, XiHeaderComponent.class);
    }

    @Override
    protected Endpoint createEndpoint(String uri, String remaining, Map<String, Object> parameters) throws Exception {
        String[] words = remaining.split(":", 2);
        Step step = Step.parse(words[0]);
        String argument = words.length > 1 ? words[1] : "";
        checkArgument(step, argument);
        // A conversion is followed by a split, whose parts need ids.
        if ((step != Step.read && step != Step.prioritize && step != Step.map)
                || parameters.containsKey("conversion")) {
            engine.watchExchanges();
        }

        // Those that are not this step's options: a client's query, a mapping's parameters, or mistakes.
        Map<String, Object> foreign = new LinkedHashMap<>(parameters);
        // A mapping's parameter may have any name, also that of another step's option.
        foreign.keySet()
                .removeIf(option -> step == Step.map
                        ? option.equals("lazyStartProducer")
                        : !Boolean.FALSE.equals(step.takes(option)));
        if (step != Step.client && step != Step.map && !foreign.isEmpty()) {
            throw new IllegalArgumentException("xiheader:" + step + " does not take " + foreign.keySet());
        }
        Map<String, Object> query = new LinkedHashMap<>(parameters);
        parameters.keySet().removeAll(foreign.keySet());

        XiHeaderEndpoint endpoint = step == Step.queue
                ? new QueueEndpoint(uri, this, argument)
                : new XiHeaderEndpoint(uri, this, step, argument);
        setProperties(endpoint, parameters);
        if (step == Step.write && endpoint.getFormat() == Format.jms) {
            JmsQosInstaller.addTo(getCamelContext());
        }
        query.keySet().removeIf(name -> !parameters.containsKey(name) && !foreign.containsKey(name));
        endpoint.setForeignQuery(query);
        return endpoint;
    }

    private static void checkArgument(Step step, String argument) {
        String required = step.requiredArgument();
        if (required != null && argument.isEmpty()) {
            throw new IllegalArgumentException("Expected xiheader:" + step + ":" + required);
        }
        if (required == null && step != Step.server && !argument.isEmpty()) {
            throw new IllegalArgumentException("xiheader:" + step + " takes nothing after its name but options");
        }
    }

    @Override
    protected void doStart() throws Exception {
        super.doStart();
        ServiceHelper.startService(engine, monitoring);
    }

    @Override
    protected void doStop() throws Exception {
        ServiceHelper.stopService(monitoring, engine);
        super.doStop();
    }

    @Override
    public void setCamelContext(CamelContext context) {
        super.setCamelContext(context);
        Engines.register(this, engine);
        context.getCamelContextExtension().addContextPlugin(HttpSteps.Provider.class, new ServerHosts(context));
    }

    /** The rules in force, with their file and its problem if it has one. */
    public RulesSource rulesSource() {
        return engine.rulesSource();
    }

    /** Lists, restarts and cancels stored messages. Empty until a queue endpoint has started, and after the stop. */
    public Optional<QueueOperator> operator() {
        return engine.operator();
    }

    /** Tells the listener what this node's queues commit. It must be quick, and must not call the queue. */
    public void addQueueListener(Consumer<QueueEvent> listener) {
        engine.listeners().add(listener);
    }

    public void removeQueueListener(Consumer<QueueEvent> listener) {
        engine.listeners().remove(listener);
    }

    ComponentEngine runningState() {
        return engine;
    }

    public @Nullable String getRules() {
        return rules;
    }

    public void setRules(@Nullable String rules) {
        this.rules = rules;
        engine.forgetRules();
    }

    public @Nullable RuleSet getRuleSet() {
        return ruleSet;
    }

    public void setRuleSet(@Nullable RuleSet ruleSet) {
        this.ruleSet = ruleSet;
        engine.forgetRules();
    }

    public StoreOptions getStore() {
        return store;
    }

    public void setStore(StoreOptions store) {
        this.store = store;
    }

    public String getDataDirectory() {
        return dataDirectory;
    }

    public void setDataDirectory(String dataDirectory) {
        this.dataDirectory = dataDirectory;
    }

    public @Nullable DataSource getDataSource() {
        return dataSource;
    }

    public void setDataSource(@Nullable DataSource dataSource) {
        this.dataSource = dataSource;
    }

    public @Nullable String getEngineName() {
        return engineName;
    }

    public void setEngineName(@Nullable String engineName) {
        this.engineName = engineName;
    }

    public HttpOptions getHttp() {
        return http;
    }

    public void setHttp(HttpOptions http) {
        this.http = http;
    }

    public AdapterOptions getAdapters() {
        return adapters;
    }

    public void setAdapters(AdapterOptions adapters) {
        this.adapters = adapters;
    }

    public QueueOptions getQueue() {
        return queue;
    }

    public void setQueue(QueueOptions queue) {
        this.queue = queue;
    }
}
