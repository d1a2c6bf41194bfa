// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import static io.xiheader.internal.queue.Acceptance.ACCEPTED;
import static io.xiheader.internal.queue.Acceptance.IN_OTHER_QUEUE;
import static io.xiheader.internal.queue.Acceptance.OTHER_CONTENT;
import static io.xiheader.internal.queue.Acceptance.REPEAT;
import static io.xiheader.internal.queue.Acceptance.TAKEN;
import static io.xiheader.internal.queue.Acceptance.TAKEN_BY_EQUAL;
import static io.xiheader.internal.queue.Messages.QUEUE;
import static io.xiheader.internal.queue.Messages.SENDER;
import static io.xiheader.internal.queue.Messages.arrival;
import static io.xiheader.internal.queue.Messages.id;
import static io.xiheader.internal.queue.Messages.identity;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.internal.queue.Acceptance;
import io.xiheader.internal.queue.Submission;
import io.xiheader.internal.queue.engine.Rig;
import io.xiheader.internal.queue.engine.TestStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

abstract class IdentityContract extends StoreContract.Base {
    IdentityContract(TestStore store) {
        super(store);
    }

    /** The rivals of the first message, with the answer that each must get. */
    private static List<Map.Entry<Submission, Acceptance>> rivals(String text) {
        return List.of(
                Map.entry(arrival("m", text), REPEAT),
                Map.entry(arrival("m", text + "!"), OTHER_CONTENT),
                Map.entry(arrival("second", SENDER, "m", 0, "", text), IN_OTHER_QUEUE),
                Map.entry(arrival("second", SENDER, "m", 0, "", text + "!"), TAKEN),
                Map.entry(arrival("second", SENDER, "m", 0, "part 2", text), TAKEN),
                Map.entry(arrival(QUEUE, "OTHER", "m", 0, "", text), TAKEN),
                Map.entry(arrival(QUEUE, SENDER, "m", 0, "part 2", text + "!"), TAKEN),
                Map.entry(arrival(QUEUE, SENDER, "m", 0, "/1".repeat(10_000), text), TAKEN_BY_EQUAL));
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 300_000})
    void aKnownIdIsAnsweredByHolderAndContentAndNothingIsStored(int size) {
        String text = "x".repeat(size);
        assertThat(rig.engine().lookUp(QUEUE, SENDER, id("m"), identity(0, "", text)))
                .isEmpty();
        assertThat(rig.accept(arrival("m", text))).isEqualTo(ACCEPTED);
        long chunks = rig.rows("xi_chunk");

        for (Runnable step : List.<Runnable>of(() -> {}, rig::close, rig::index, rig::close)) {
            step.run();
            for (Map.Entry<Submission, Acceptance> rival : rivals(text)) {
                Submission message = rival.getKey();
                assertThat(rig.engine().lookUp(message.queue(), message.sender(), message.id(), message.identity()))
                        .contains(rival.getValue());
                assertThat(rig.accept(message)).isEqualTo(rival.getValue());
            }
        }

        assertThat(rig.rows("xi_chunk")).isEqualTo(chunks);
        assertThat(rig.rows("xi_message")).isOne();
        assertThat(rig.drain()).containsExactly(text);
    }

    @Test
    void rivalsInOneCommitGetTheSameAnswers() {
        List<Submission> messages = new ArrayList<>(List.of(arrival("m", "text")));
        List<Acceptance> expected = new ArrayList<>(List.of(ACCEPTED));
        for (Map.Entry<Submission, Acceptance> rival : rivals("text")) {
            messages.add(rival.getKey());
            expected.add(rival.getValue());
        }

        // An earlier sender's commit does not end before all of them have queued up behind it.
        CompletableFuture<Boolean> queued = new CompletableFuture<>();
        CompletableFuture<Boolean> committing = new CompletableFuture<>();
        rig.options.listener(event -> {
            committing.complete(true);
            queued.join();
        });
        rig.engine();
        List<FutureTask<Acceptance>> answers = new ArrayList<>();
        messages.add(0, arrival("earlier", "earlier"));
        expected.add(0, ACCEPTED);
        for (Submission message : messages) {
            FutureTask<Acceptance> answer = new FutureTask<>(() -> rig.accept(message));
            Thread sender = new Thread(answer);
            sender.start();
            Rig.soon().until(() -> committing.isDone() && LockSupport.getBlocker(sender) != null);
            answers.add(answer);
        }
        queued.complete(true);
        rig.writes().flush();

        assertThat(answers).map(FutureTask::get).isEqualTo(expected);
        assertThat(rig.drain()).containsExactly("earlier", "text");
    }

    @Test
    void aMessageKeepsItsIdAtTheNextHopWhereOnlyOneMayHaveIt() {
        rig.accept(arrival("first", SENDER, "m", 0, "", "text"));

        assertThat(rig.accept(arrival(QUEUE, SENDER, "m", 1, "", "mapped"))).isEqualTo(ACCEPTED);
        rig.close();

        assertThat(rig.accept(arrival(QUEUE, SENDER, "m", 1, "", "mapped"))).isEqualTo(REPEAT);
        assertThat(rig.accept(arrival("third", SENDER, "m", 1, "", "mapped"))).isEqualTo(IN_OTHER_QUEUE);
        assertThat(rig.drain()).containsExactly("mapped");
    }

    @Test
    void anIdAloneCanBeTakenUnderAnyName() {
        String name = "direct\0\n" + "x".repeat(1000);
        Submission bare = Submission.ofId(name, SENDER, id("m"), identity(0, "", "text"));

        assertThat(rig.accept(bare)).isEqualTo(ACCEPTED);
        rig.index();

        assertThat(rig.accept(bare)).isEqualTo(REPEAT);
        assertThat(rig.accept(arrival("m", "text"))).isEqualTo(IN_OTHER_QUEUE);
        assertThat(rig.engine().isKnown(SENDER, id("m"))).isTrue();
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 300_000})
    void anIdThatTurnedAMessageAwayIsKeptForANewWindow(int size) {
        String other = "x".repeat(size);
        for (String label : List.of("repeated", "looked up", "other content", "taken")) {
            rig.accept(arrival(label, "text"));
        }
        rig.drain();
        rig.advance(Duration.ofDays(20));
        rig.accept(arrival("other content", other)); // on SQLite, before its id has reached the table
        rig.index();
        rig.accept(arrival(QUEUE, "OTHER", "taken", 0, "", other));
        rig.accept(arrival("repeated", "text"));
        rig.engine().lookUp(QUEUE, SENDER, id("looked up"), identity(0, "", other));

        rig.advance(Duration.ofDays(20));

        assertThat(Stream.of("repeated", "looked up", "other content", "taken")
                        .filter(label -> rig.engine().isKnown(SENDER, id(label))))
                .containsExactly("other content", "taken");
        rig.advance(Duration.ofDays(20));
        assertThat(rig.rows("xi_id")).isZero();
    }
}
