// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.delivery;

import io.xiheader.internal.message.Outlet;
import io.xiheader.internal.remote.RemoteUri;
import io.xiheader.internal.support.Interception;
import io.xiheader.routing.Receiver;
import java.util.Optional;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.spi.InterceptSendToEndpoint;

/** Makes the outlets of receivers that get files. Loading this class needs no optional dependency. */
final class FileOutlets {
    private FileOutlets() {}

    /** Empty for any other kind of endpoint. */
    static Optional<Outlet> of(Receiver receiver, ReceiverEndpoint open) throws Exception {
        Endpoint plain = Interception.unwrap(open.endpoint());
        Outlet outlet;
        if (plain.getEndpointUri().startsWith("file:")) {
            outlet = FileOutlet.of(plain, new FileNaming(receiver));
        } else if (RemoteUri.isRemote(plain)) {
            outlet = RemoteOutlet.of(open, new FileNaming(receiver));
        } else {
            return Optional.empty();
        }
        return Optional.of(
                open.endpoint() instanceof InterceptSendToEndpoint
                        ? new Intercepted(open.template(), Interception.around(open.endpoint(), outlet::send))
                        : outlet);
    }

    private record Intercepted(ProducerTemplate template, Endpoint endpoint) implements Outlet {
        @Override
        public boolean carriesAttachments() {
            return true;
        }

        @Override
        public void send(Exchange copy) {
            template.send(endpoint, copy);
        }
    }
}
