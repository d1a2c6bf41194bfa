// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.xiheader.component.exchange.XiException;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class LoginGuardTest {
    private final AtomicLong nanos = new AtomicLong();
    private final LoginGuard guard = new LoginGuard(nanos::get);

    private LoginGuard.Attempt begin(String address) throws InterruptedException {
        return guard.begin("erp", "PI", "secret", address);
    }

    private FutureTask<LoginGuard.Attempt> waitingCall(String address) {
        FutureTask<LoginGuard.Attempt> call = new FutureTask<>(() -> begin(address));
        Thread thread = new Thread(call);
        thread.setDaemon(true);
        thread.start();
        await().until(() -> thread.getState() == Thread.State.TIMED_WAITING);
        return call;
    }

    private void pass(Duration time) {
        nanos.addAndGet(time.toNanos());
    }

    private void assertHeldBack() {
        assertThatThrownBy(() -> begin("a")).isInstanceOf(XiException.class).hasMessageContaining("refused the login");
    }

    @Test
    void aThirdCallWaitsForTheFirstTwoAndIsNotMadeIfTheyAreRefused() throws Exception {
        LoginGuard.Attempt first = begin("a");
        LoginGuard.Attempt second = begin("b");
        FutureTask<LoginGuard.Attempt> third = waitingCall("c");

        first.refused();
        pass(Duration.ofMinutes(1));
        second.refused();

        assertThatThrownBy(third::get).hasCauseInstanceOf(XiException.class);
        assertThat(guard.begin("erp", "PI", "mended", "a")).isNotNull();
    }

    @Test
    void aLoginThatWorksHoldsUpNoCallUntilItHasBeenIdle() throws Exception {
        begin("a").accepted();
        for (int i = 0; i < 20; i++) {
            begin("a");
        }

        pass(Duration.ofSeconds(10));
        LoginGuard.Attempt first = begin("a");
        FutureTask<LoginGuard.Attempt> second = waitingCall("a");
        first.close();

        assertThat(second.get()).isNotNull();
    }

    @Test
    void callsThatHangHoldUpOthersOnlyBriefly() throws Exception {
        begin("hanging");
        begin("hanging too");
        FutureTask<LoginGuard.Attempt> neighbour = waitingCall("healthy");

        pass(Duration.ofMillis(1500));
        assertThat(neighbour.get()).isNotNull();
        FutureTask<LoginGuard.Attempt> same = waitingCall("hanging");

        pass(Duration.ofSeconds(4));
        assertThat(same.get()).isNotNull();
    }

    @Test
    void aRefusedLoginGetsOneTryAfterEachGrowingPauseOrChange() throws Exception {
        begin("a").refused();
        begin("a").refused();
        pass(Duration.ofMinutes(59));
        assertHeldBack();

        pass(Duration.ofMinutes(1));
        begin("a").refused();
        pass(Duration.ofMinutes(119));
        assertHeldBack();

        guard.allowAnotherTry();
        guard.allowAnotherTry();
        begin("a").refused();
        assertHeldBack();
    }

    @Test
    void aLateAnswerToAnEarlierCallDoesNotUndoRefusals() throws Exception {
        begin("a").accepted();
        LoginGuard.Attempt slow = begin("a");
        pass(Duration.ofSeconds(1));
        begin("a").refused();
        begin("a").refused();

        slow.accepted();

        assertHeldBack();
    }
}
