// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.form;

import static io.xiheader.component.XiHeaderConstants.ADAPTER;
import static io.xiheader.component.XiHeaderConstants.ADAPTER_PRIORITY;
import static io.xiheader.component.XiHeaderConstants.DELAY;
import static io.xiheader.component.XiHeaderConstants.EXCEPTION_QUEUE;
import static io.xiheader.component.XiHeaderConstants.EXPIRES_AT;
import static io.xiheader.component.XiHeaderConstants.JMS_PRIORITY;
import static io.xiheader.component.XiHeaderConstants.PRIORITY;

import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.Authority;
import io.xiheader.internal.format.hdr.AdapterCommand;
import io.xiheader.internal.format.hdr.HdrElement;
import io.xiheader.internal.format.hdr.HdrValues;
import io.xiheader.internal.format.hdr.HdrWriter;
import io.xiheader.internal.format.hdr.PriorityScale;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.camel.Message;

/** Maps the Oracle AQ adapter's values to a message's headers and back, under one endpoint's commands. */
final class AdapterMapper {
    /**
     * The expiry that was computed from the block's Expiration. While the message still has that expiry, the Expiration
     * is written back as it came. It is a header so that it is stored with the message.
     */
    private static final String STATED_EXPIRY = "CamelXiAdapterExpiresAt";

    private final AdapterCommand command;
    private final PriorityScale scale;

    AdapterMapper(AdapterSettings options) {
        String line = options.command();
        this.command = AdapterCommand.parse(line == null || line.isBlank() ? "-HDR" : line);
        this.scale = new PriorityScale(options.normalPriority());
    }

    boolean hasCommands() {
        return !command.values().equals(HdrValues.EMPTY);
    }

    boolean includesHeader() {
        return command.includesHeader();
    }

    /** Acts as a target: the block's values, and the commands where it has none, become the message's. */
    void enqueue(Message message, HdrValues block) {
        command.values().exceptionQueue().ifPresent(name -> Authority.configureExceptionQueue(message, name));
        block.exceptionQueue().ifPresent(name -> Authority.nameExceptionQueue(message, name));
        apply(message, block.over(command.values()));
    }

    /** Applies the commands for which the message has no value of its own. */
    void fillIn(Message message) {
        if (!hasCommands()) {
            return;
        }
        XiHeader header = XiHeaders.of(message);
        HdrValues missing = command.values();
        for (HdrElement element : HdrElement.values()) {
            if (has(message, header, element)) {
                missing = missing.with(element, "");
            }
        }
        if (missing.priority().isPresent()) {
            message.removeHeader(PRIORITY);
        }
        missing.exceptionQueue().ifPresent(name -> Authority.configureExceptionQueue(message, name));
        apply(message, missing);
    }

    /** The block's values for this message. Like the adapter, it leaves out exception queue, sender and recipients. */
    HdrValues dequeue(Message message, XiHeader header) {
        long now = System.currentTimeMillis();
        Optional<Long> expiry = QosHeaders.expiry(message);
        QosHeaders.refuseIfExpired(expiry, now);
        Optional<Long> delay = QosHeaders.delay(message);
        String expiration = expiry.map(time -> stated(message, HdrElement.EXPIRATION)
                        .filter(text -> time.equals(message.getHeader(STATED_EXPIRY)))
                        .orElseGet(() -> seconds(Math.max(1, time - now - delay.orElse(0L)))))
                .orElse("-1");
        return HdrValues.EMPTY
                .with(HdrElement.PRIORITY, Integer.toString(priority(message)))
                .with(
                        HdrElement.DELAY,
                        delay.map(AdapterMapper::seconds)
                                .or(() -> stated(message, HdrElement.DELAY))
                                .orElse("0"))
                .with(HdrElement.EXPIRATION, expiration)
                .with(HdrElement.CORRELATION, header.conversationId().orElse(""))
                .with(
                        HdrElement.ENQUEUE_TIME,
                        header.timeSent().map(HdrWriter::enqueueTime).orElse(""));
    }

    private int priority(Message message) {
        Optional<Integer> asItCame = QosHeaders.adapterPriority(message, ADAPTER_PRIORITY);
        int jms = QosHeaders.priorityToWrite(
                message, QosHeaders.ownPriority(message).or(() -> asItCame.map(scale::toJms)));
        return asItCame.filter(number -> scale.toJms(number) == jms).orElseGet(() -> scale.fromJms(jms));
    }

    private void apply(Message message, HdrValues values) {
        if (values.equals(HdrValues.EMPTY)) {
            return;
        }
        XiHeaders.set(message, values.applyTo(XiHeaders.of(message)));
        values.priority().ifPresent(number -> {
            message.setHeader(ADAPTER_PRIORITY, number);
            message.setHeader(JMS_PRIORITY, scale.toJms(number));
        });
        Optional<Long> delay = values.delay().map(Duration::toMillis);
        delay.ifPresent(millis -> XiHeaders.setOrRemove(message, DELAY, millis == 0 ? null : millis));
        if (values.get(HdrElement.EXPIRATION).isPresent()) {
            long earlierDelay =
                    delay.isPresent() ? 0 : QosHeaders.delay(message).orElse(0L);
            Long expiry = values.expiry(Instant.now().plusMillis(earlierDelay))
                    .map(Instant::toEpochMilli)
                    .orElse(null);
            XiHeaders.setOrRemove(message, EXPIRES_AT, expiry);
            XiHeaders.setOrRemove(message, STATED_EXPIRY, expiry);
        }
        Map<Object, Object> all = new LinkedHashMap<>(stated(message));
        all.putAll(values.asMap());
        message.setHeader(ADAPTER, all);
    }

    private static boolean has(Message message, XiHeader header, HdrElement element) {
        return stated(message, element).isPresent()
                || switch (element) {
                    case PRIORITY -> !QosHeaders.lacksPriority(message);
                    case DELAY -> message.getHeader(DELAY) != null;
                    case EXPIRATION -> message.getHeader(EXPIRES_AT) != null;
                    case CORRELATION -> header.conversationId().isPresent();
                    case EXCEPTION_QUEUE -> message.getHeader(EXCEPTION_QUEUE) != null;
                    case SENDER -> !header.sender().isEmpty();
                    case RECIPIENTS -> !header.receivers().isEmpty();
                    case ENQUEUE_TIME -> true;
                };
    }

    private static Map<?, ?> stated(Message message) {
        return message.getHeader(ADAPTER) instanceof Map<?, ?> values ? values : Map.of();
    }

    private static Optional<String> stated(Message message, HdrElement element) {
        return Optional.of(Objects.toString(stated(message).get(element.toString()), HdrValues.NONE))
                .filter(text -> !text.equals(HdrValues.NONE));
    }

    // Rounded up: a message must be neither due nor expired too early.
    private static String seconds(long millis) {
        return Long.toString(Math.min(Integer.MAX_VALUE, (millis + 999) / 1000));
    }
}
