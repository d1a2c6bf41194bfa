// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.adapter;

import java.nio.file.Path;
import org.junit.jupiter.api.Nested;

class ArtemisIT {
    @Nested
    class JmsForms extends JmsFormContract {
        @Override
        Broker startBroker(Path data) throws Exception {
            return Broker.artemis(data);
        }
    }

    @Nested
    class Sends extends JmsSendContract {
        @Override
        Broker startBroker(Path data) throws Exception {
            return Broker.artemis(data);
        }
    }

    @Nested
    class Sources extends SourceContract {
        @Override
        Broker startBroker(Path data) throws Exception {
            return Broker.artemis(data);
        }
    }

    @Nested
    class Receivers extends ReceiverContract {
        @Override
        Broker startBroker(Path data) throws Exception {
            return Broker.artemis(data);
        }
    }
}
