// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import org.junit.jupiter.api.BeforeAll;

class PostgresContractIT extends StoreContract {
    @BeforeAll
    static void needsPostgres() {
        PostgresServer.shared();
    }

    @Override
    Store newStore() {
        return Store.postgres();
    }
}
