// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.queue;

import io.xiheader.component.queue.StoreOptions;
import io.xiheader.format.xi.Envelope;
import io.xiheader.header.Address;
import io.xiheader.header.Party;
import io.xiheader.header.Priority;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.alert.AlertWatcher;
import io.xiheader.internal.content.TempFiles;
import io.xiheader.internal.engine.Records;
import io.xiheader.internal.engine.XiEngine;
import io.xiheader.internal.queue.CopyNote;
import io.xiheader.internal.queue.ReceiverSettings;
import io.xiheader.internal.queue.engine.EngineOptions;
import io.xiheader.internal.queue.engine.QueueEngine;
import io.xiheader.internal.queue.store.admin.FileRows;
import io.xiheader.internal.support.LoginGuard;
import io.xiheader.internal.support.StoreFailures;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.QueueEvent;
import io.xiheader.queue.QueueException;
import io.xiheader.queue.QueueOperator;
import io.xiheader.queue.Status;
import io.xiheader.routing.Receiver;
import io.xiheader.routing.ReceiverOption;
import io.xiheader.rules.RuleSet;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A component's open store, and what its queue endpoints share on this node. */
public final class QueueRuntime implements AutoCloseable {

    private static final Logger LOG = LoggerFactory.getLogger(QueueRuntime.class);

    private final Map<String, ResequencerConsumer> consumers = new ConcurrentHashMap<>();
    private final XiEngine engine;
    private final AtomicReference<RuleSet> loggedRules;
    private final ReceiverSettings defaults;
    private final Acknowledgments acknowledgments;
    private final SyncCalls syncCalls;
    private final QueueEngine queues;
    private final AcknowledgmentMatcher matcher;
    private final AlertWatcher alerts;
    private final Consumer<QueueEvent> listener;
    private volatile boolean alerting;
    private volatile Map<String, ReceiverSettings> settings = Map.of();

    /** Opens the PostgreSQL store if there is a data source, and otherwise the SQLite store in the folder. */
    public QueueRuntime(
            XiEngine engine,
            Path folder,
            @Nullable DataSource postgres,
            StoreOptions options,
            Consumer<QueueEvent> listener) {
        this.engine = engine;
        this.loggedRules = new AtomicReference<>(engine.rules());
        TempFiles.removeLeftovers();
        this.defaults = ReceiverSettings.DEFAULT
                .withRetries(options.getRetryFor(), options.getRetryDelay(), options.getMaxRetryDelay())
                .withMaxBacklog(options.getMaxBacklog() == 0 ? ReceiverSettings.UNLIMITED : options.getMaxBacklog());
        this.acknowledgments = new Acknowledgments(engine);
        this.settings = settingsOf(engine.rules());
        this.alerting = !engine.rules().alerts().isEmpty();
        this.listener = listener;
        EngineOptions engineOptions = new EngineOptions()
                .nodeName(engine.engineName())
                .threads(task ->
                        engine.camelContext().getExecutorServiceManager().newThread("XiQueue", task))
                .receivers(this::settingsOf)
                .followUps(new Endings(engine, acknowledgments))
                .searchKeys(stored -> engine.rules()
                        .searchValues(
                                CopyNote.REFERENCE.of(stored.copy()).orElse(""),
                                stored.copy().header(),
                                stored.documents().payload()))
                .listener(listener)
                .alerting(() -> alerting)
                .beforeProbes(LoginGuard.of(engine.camelContext())::allowAnotherTry)
                .duplicateWindow(options.getDuplicateWindow())
                .keepMessages(options.getKeepMessages())
                .keepDocuments(options.getKeepDocuments())
                .lease(options.getLease());
        this.queues = postgres == null
                ? QueueEngine.start(folder, engineOptions)
                : QueueEngine.start(postgres, engineOptions);
        this.matcher = new AcknowledgmentMatcher(engine, acknowledgments, queues);
        this.syncCalls = new SyncCalls(engine.camelContext());
        queues.publishRules(engine.rules().fingerprint());
        this.alerts = new AlertWatcher(engine, queues);
        alerts.rulesChanged(engine.rules());
    }

    public QueueOperator operator() {
        return queues.operator();
    }

    public void rulesChanged(RuleSet rules) {
        settings = settingsOf(rules);
        alerting = !rules.alerts().isEmpty();
        alerts.rulesChanged(rules);
        queues.publishRules(rules.fingerprint());
        RuleSet old = loggedRules.getAndSet(rules);
        if (!old.fingerprint().equals(rules.fingerprint())) {
            String detail = RulesDiff.describe(old, rules);
            try {
                operator().logChange("node " + engine.engineName(), "reload rules", detail);
            } catch (QueueException e) {
                LOG.warn("The log of changes misses this reload of the rules: {}", detail, e);
            }
        }
    }

    /** Whether any queue has accepted this message before. */
    public boolean knows(XiHeader header) {
        try {
            return queues.isKnown(senderKey(header.sender()), header.messageId());
        } catch (QueueException e) {
            throw StoreFailures.forSender(e);
        }
    }

    public DirectSends directSends() {
        return new DirectSends(engine, queues);
    }

    public Records records() {
        return new StoreRecords(queues.journal(), () -> announce("", Status.REFUSED, Duration.ZERO));
    }

    /** Whether a queue holds a copy of this message. Only a stored copy gives rise to acknowledgments. */
    public boolean hasCopyOf(XiHeader header) {
        try {
            return operator()
                    .list(MessageFilter.builder().id(header.messageId()).build(), 1)
                    .stream()
                    .anyMatch(newest -> !newest.queue().isEmpty());
        } catch (QueueException e) {
            throw StoreFailures.forSender(e);
        }
    }

    /** Files an acknowledgment with its message, and passes it on. */
    public void acknowledged(Envelope acknowledgment, @Nullable String login) {
        try {
            matcher.match(acknowledgment, login);
        } catch (QueueException e) {
            throw StoreFailures.forSender(e);
        }
    }

    /** The newest messages that wait in a queue, as its consumer would get them. */
    public List<Exchange> browse(String queue, int limit, Endpoint endpoint, RuleSet rules) {
        MessageFilter waiting = MessageFilter.builder()
                .queue(queue)
                .statuses(Status.WAITING, Status.DELIVERING, Status.DELAYED, Status.HELD, Status.RETRYING)
                .build();
        return operator().list(waiting, limit).stream()
                .flatMap(summary -> operator().show(summary.number()).stream())
                .map(details -> StoredForm.preview(details, endpoint.createExchange(), rules))
                .toList();
    }

    @Override
    public void close() {
        alerts.close();
        syncCalls.close();
        queues.close();
    }

    /** Tells the meters of a refusal or a synchronous call, which are in no queue. */
    void announce(String receiver, Status status, Duration took) {
        listener.accept(new QueueEvent("", receiver, Priority.NORMAL, status, Duration.ZERO, took));
    }

    public FileRows filesInPlace() {
        return queues.filesInPlace();
    }

    QueueEngine queues() {
        return queues;
    }

    Acknowledgments acknowledgments() {
        return acknowledgments;
    }

    SyncCalls syncCalls() {
        return syncCalls;
    }

    Map<String, ResequencerConsumer> consumers() {
        return consumers;
    }

    /** The sender as it names itself. Its name in the rules could change between a message and its repeat. */
    static String senderKey(Address sender) {
        Party party = sender.party();
        return party.isEmpty() || party.isOwnName()
                ? party.name() + "\n" + sender.service()
                : String.join("\n", party.name(), sender.service(), party.agency(), party.scheme());
    }

    private ReceiverSettings settingsOf(String receiver) {
        return settings.getOrDefault(receiver, defaults);
    }

    private Map<String, ReceiverSettings> settingsOf(RuleSet rules) {
        Map<String, ReceiverSettings> byName = new HashMap<>();
        for (Receiver entry : rules.receivers()) {
            Receiver receiver = rules.receiver(entry.name()).orElse(entry);
            byName.put(
                    receiver.name(),
                    new ReceiverSettings(
                            receiver.option(ReceiverOption.CONCURRENCY).orElse(ReceiverSettings.AUTOMATIC),
                            receiver.option(ReceiverOption.RETRY_FOR).orElse(defaults.retryFor()),
                            receiver.option(ReceiverOption.RETRY_DELAY).orElse(defaults.retryDelay()),
                            receiver.option(ReceiverOption.MAX_RETRY_DELAY).orElse(defaults.maxRetryDelay()),
                            receiver.option(ReceiverOption.MAX_BACKLOG)
                                    .map(Integer::longValue)
                                    .orElse(defaults.maxBacklog())));
        }
        return byName;
    }
}
