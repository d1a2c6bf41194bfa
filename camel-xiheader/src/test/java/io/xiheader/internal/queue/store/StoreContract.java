// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import io.xiheader.internal.queue.engine.Rig;
import io.xiheader.internal.queue.engine.TestStore;
import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Nested;

/** What both stores must do alike. The parts are nested here, so that a store cannot leave one out. */
abstract class StoreContract {
    abstract TestStore newStore() throws IOException;

    @Nested
    class Accepting extends AcceptContract {
        Accepting() throws IOException {
            super(newStore());
        }
    }

    @Nested
    class Identifying extends IdentityContract {
        Identifying() throws IOException {
            super(newStore());
        }
    }

    @Nested
    class Conflicting extends ConflictContract {
        Conflicting() throws IOException {
            super(newStore());
        }
    }

    @Nested
    class Migrating extends MigrationContract {
        Migrating() throws IOException {
            super(newStore());
        }
    }

    @Nested
    class Delivering extends DeliveryContract {
        Delivering() throws IOException {
            super(newStore());
        }
    }

    @Nested
    class Ending extends EndingContract {
        Ending() throws IOException {
            super(newStore());
        }
    }

    @Nested
    class Recording extends RecordContract {
        Recording() throws IOException {
            super(newStore());
        }
    }

    @Nested
    class Journaling extends JournalContract {
        Journaling() throws IOException {
            super(newStore());
        }
    }

    @Nested
    class Operating extends OperatorContract {
        Operating() throws IOException {
            super(newStore());
        }
    }

    @Nested
    class Supporting extends SupportContract {
        Supporting() throws IOException {
            super(newStore());
        }
    }

    @Nested
    class Lasting extends LastingCallContract {
        Lasting() throws IOException {
            super(newStore());
        }
    }

    @Nested
    class SteppingTheClock extends ClockStepContract {
        SteppingTheClock() throws IOException {
            super(newStore());
        }
    }

    @Nested
    class Running extends RunningContract {
        Running() throws IOException {
            super(newStore());
        }
    }

    /** A part of the contract, on a store of its own for each test. */
    abstract static class Base {
        final TestStore store;
        final Rig rig;

        Base(TestStore store) {
            this.store = store;
            this.rig = new Rig(store);
        }

        @AfterEach
        void closeRig() {
            rig.close();
        }
    }
}
