// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.delivery;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.internal.message.Outlet;
import io.xiheader.internal.remote.RemoteUri;
import io.xiheader.internal.support.Interception;
import io.xiheader.internal.support.Uris;
import io.xiheader.routing.Receiver;
import java.util.Optional;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.ProducerTemplate;

/** Makes the outlets of receivers that get files. Loading this class needs no optional dependency. */
final class FileOutlets {
    private FileOutlets() {}

    /** Empty for any other kind of endpoint. */
    static Optional<Outlet> of(Receiver receiver, ReceiverEndpoint open) throws Exception {
        Optional<String> empty = Uris.emptyPart(open.endpoint().getCamelContext(), receiver.endpoint());
        if (empty.isPresent()
                && Interception.isA(open.endpoint(), "org.apache.camel.component.file.GenericFileEndpoint")) {
            throw new XiException(Prospect.RECEIVER_DOWN, empty.get());
        }
        return Interception.isA(open.endpoint(), "org.apache.camel.component.file.remote.RemoteFileEndpoint")
                        && RemoteUri.isRemote(open.endpoint())
                ? Optional.of(
                        intercepted(RemoteOutlet.of(open, new FileNaming(receiver)), open.endpoint(), open.template()))
                : toFolder(receiver, open.endpoint(), open.template());
    }

    /** Empty for any other kind of endpoint. */
    static Optional<Outlet> toFolder(Receiver receiver, Endpoint endpoint, ProducerTemplate template) throws Exception {
        if (!endpoint.getEndpointUri().startsWith("file:")
                || !Interception.isA(endpoint, "org.apache.camel.component.file.FileEndpoint")) {
            return Optional.empty();
        }
        Outlet outlet = FileOutlet.of(Interception.unwrap(endpoint), new FileNaming(receiver));
        return Optional.of(intercepted(outlet, endpoint, template));
    }

    private static Outlet intercepted(Outlet outlet, Endpoint endpoint, ProducerTemplate template) {
        return Interception.mayIntercept(endpoint)
                ? new Intercepted(template, Interception.around(endpoint, outlet::send))
                : outlet;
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
