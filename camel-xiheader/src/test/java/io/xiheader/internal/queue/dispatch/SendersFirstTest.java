// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.dispatch;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SendersFirstTest {
    private final SendersFirst sendersFirst = new SendersFirst();

    @Test
    void aFewMessagesAreDeliveredWithoutAPause() {
        sendersFirst.handedOver(7, 100);

        assertThat(sendersFirst.applies(100)).isFalse();
    }

    @Test
    void workersPauseOnlyRightAfterALargeCommit() {
        sendersFirst.handedOver(8, 100);
        sendersFirst.paused(0);

        assertThat(sendersFirst.applies(101)).isTrue();
        assertThat(sendersFirst.applies(103)).isFalse();
    }

    @Test
    void aSlowReceiverGetsItsFurtherWorkersWithoutAPause() {
        sendersFirst.handedOver(8, 100);
        sendersFirst.paused(1);

        assertThat(sendersFirst.applies(100)).isFalse();
    }
}
