// SPDX-License-Identifier: Apache-2.0
package io.xiheader.console;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.component.http.HttpHost;
import io.xiheader.component.http.HttpSteps;
import io.xiheader.internal.console.ConsoleApi;
import io.xiheader.internal.console.ConsoleSite;
import io.xiheader.internal.console.MetricsPage;
import io.xiheader.internal.console.backend.ConsoleBackend;
import io.xiheader.internal.console.backend.StatisticsHistory;
import io.xiheader.internal.console.login.BrowserSessions;
import io.xiheader.internal.console.login.ConsoleAccounts;
import io.xiheader.internal.console.login.ConsoleAuthenticator;
import io.xiheader.internal.console.login.LoginThrottle;
import io.xiheader.internal.engine.Engines;
import io.xiheader.internal.engine.XiEngine;
import io.xiheader.internal.support.Periodic;
import java.io.Closeable;
import java.io.IOException;
import java.time.InstantSource;
import java.util.Objects;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Supplier;
import org.apache.camel.CamelContext;
import org.apache.camel.CamelContextAware;
import org.apache.camel.StartupListener;
import org.apache.camel.support.service.ServiceSupport;
import org.apache.camel.util.IOHelper;
import org.jspecify.annotations.Nullable;

/**
 * The web console of a context's {@code xiheader} component: {@code context.addService(new XiConsole(settings))}. It is
 * served by the same HTTP server as {@code xiheader:server}, from the moment when all routes have started.
 */
public final class XiConsole extends ServiceSupport implements CamelContextAware, StartupListener {
    private final ConsoleSettings settings;
    private @Nullable CamelContext context;
    private @Nullable Closeable served;
    private @Nullable Supplier<String> metrics;
    private @Nullable Closeable servedMetrics;
    private @Nullable ScheduledExecutorService sampler;
    private volatile int port;

    /** Refuses settings without a login: the console is never open to all. */
    public XiConsole(ConsoleSettings settings) {
        this.settings = settings;
        ConsoleAccounts unused =
                new ConsoleAccounts(settings.getAdmins(), settings.getViewers(), settings.getPayloadReaders());
        if (!settings.getPath().matches("(/[\\w~-][\\w.~-]*)++/?")) {
            throw new IllegalArgumentException(
                    "The console's path is '" + settings.getPath() + "'; expected one such as /console");
        }
    }

    /** Also serves {@code /metrics} to the console's logins, with this text in Prometheus's format. Call it before the start. */
    public XiConsole withMetrics(Supplier<String> scrape) {
        this.metrics = scrape;
        return this;
    }

    /** The port that the console is served on, or 0 if that is unknown. */
    public int port() {
        return port;
    }

    @Override
    public CamelContext getCamelContext() {
        return Objects.requireNonNull(context, "The console has not been added to a CamelContext");
    }

    @Override
    public void setCamelContext(CamelContext context) {
        this.context = context;
    }

    @Override
    protected void doInit() throws Exception {
        getCamelContext().addStartupListener(this);
    }

    @Override
    protected void doStart() throws Exception {
        if (getCamelContext().isStarted()) {
            open();
        }
    }

    @Override
    public void onCamelContextStarted(CamelContext started, boolean alreadyStarted) {
        // Not yet: the console shares the senders' port, and would open it before their route has started.
    }

    @Override
    public void onCamelContextFullyStarted(CamelContext started, boolean alreadyStarted) throws Exception {
        if (!started.hasService(this)) {
            started.addService(this); // a context that is started again has forgotten its services
        }
        open();
    }

    private synchronized void open() throws Exception {
        if (served != null) {
            return;
        }
        CamelContext camel = getCamelContext();
        XiHeaderComponent component = XiHeaderComponent.of(camel);
        ConsoleAccounts accounts =
                new ConsoleAccounts(settings.getAdmins(), settings.getViewers(), settings.getPayloadReaders());
        accounts.requireOtherThan(
                component.getHttp().getUsername(), component.getHttp().getPassword());
        InstantSource clock = InstantSource.system();
        ConsoleBackend backend = new ConsoleBackend(component);
        StatisticsHistory history = new StatisticsHistory();
        XiEngine engine = Engines.find(component).orElseThrow();
        ConsoleAuthenticator access = new ConsoleAuthenticator(
                accounts,
                new LoginThrottle(clock),
                new BrowserSessions(clock, settings.getSessionTimeout()),
                engine.engineName(),
                (login, address) -> engine.records().wrongLogin(true, login, address));
        String path = settings.getPath().replaceFirst("/$", "");
        HttpHost host = HttpSteps.host(camel, settings.httpOr(component.getHttp()));
        served = host.serve(path + "/*", new ConsoleSite(path, new ConsoleApi(access, backend, history)));
        if (metrics != null) {
            servedMetrics = host.serve(MetricsPage.PATH, new MetricsPage(access, metrics));
        }
        port = host.port();
        sampler = camel.getExecutorServiceManager().newSingleThreadScheduledExecutor(this, "XiConsole");
        Periodic.schedule(
                sampler, "Sampling the console's charts", StatisticsHistory.INTERVAL, () -> backend.sample(history));
    }

    @Override
    protected synchronized void doStop() throws IOException {
        if (sampler != null) {
            getCamelContext().getExecutorServiceManager().shutdown(sampler);
            sampler = null;
        }
        IOHelper.close(servedMetrics);
        servedMetrics = null;
        Closeable closing = served;
        served = null;
        if (closing != null) {
            closing.close();
        }
    }
}
