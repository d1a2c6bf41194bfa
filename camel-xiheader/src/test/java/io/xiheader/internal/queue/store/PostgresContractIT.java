// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import io.xiheader.internal.queue.PostgresServer;
import io.xiheader.internal.queue.engine.TestStore;
import org.junit.jupiter.api.BeforeAll;

class PostgresContractIT extends StoreContract {
    @BeforeAll
    static void needsPostgres() {
        PostgresServer.shared();
    }

    @Override
    TestStore newStore() {
        return TestStore.postgres();
    }
}
