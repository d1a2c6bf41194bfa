// SPDX-License-Identifier: Apache-2.0
package io.xiheader.console;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LostAnswerTest extends InstallationTestSupport {
    private static final String BILLING = "{'receiver': 'BILLING'}";

    @Test
    void aChangeIsMadeOnceAndItsAnswerCanBeHadAgain() throws Exception {
        admin.header("Idempotency-Key", "1").post("receivers/pause", BILLING);
        site.admin().post("receivers/resume", BILLING);

        assertThat(admin.post("answer", "{}").at("/changed")).isEqualTo("true");
        assertThat(admin.post("receivers/pause", BILLING).at("/changed")).isEqualTo("true");
        assertThat(site.operator().statistics().pauses()).isEmpty();
    }

    @Test
    void aChangeThatWasCalledNotDoneIsRefusedIfItStillArrives() throws Exception {
        assertThat(admin.header("Idempotency-Key", "1").post("answer", "{}").at("/code"))
                .isEqualTo("not-done");

        assertThat(admin.post("receivers/pause", BILLING).status()).isEqualTo(409);
        assertThat(site.operator().statistics().pauses()).isEmpty();
    }
}
