// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.content.Content;
import io.xiheader.header.Address;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.importer.directory.ImportException;
import io.xiheader.internal.importer.directory.ImportScope;
import io.xiheader.routing.Copy;
import io.xiheader.routing.RoutingException;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;

/** One import, and messages routed by what it wrote. */
record Imported(int exit, String yaml, String report) {
    static Imported of(Path... exports) {
        try {
            DirectoryImport result =
                    DirectoryImport.of(List.of(exports), new ImportScope(List.of()), new DirectoryImport.Listener() {});
            return new Imported(0, result.yaml(), String.join("\n", result.report()) + "\n");
        } catch (ImportException e) {
            return new Imported(1, "", e.getMessage() + "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    RuleSet rules() {
        assertThat(exit).as(report).isZero();
        return RuleSet.load(Exports.bytes(yaml), "imported.yaml");
    }

    static XiHeader.Builder message(String sender, String name) {
        return XiHeader.builder().sender(Address.parse(sender)).senderInterface(new InterfaceName(name, Exports.NS));
    }

    /** An order from SHOP. */
    String route(String payload) {
        return route(message("SHOP", "Order"), payload);
    }

    /** Each copy as {@code receiver[:interface][mapping]}; or "ignored"; or the kind of the refusal. */
    String route(XiHeader.Builder header, String payload) {
        RuleSet rules = rules();
        Content content = Content.of(Exports.bytes(payload));
        try {
            StringJoiner copies = new StringJoiner(" ").setEmptyValue("ignored");
            for (Copy copy : rules.determine(header.build(), content)) {
                InterfaceName name = copy.header().receiverInterface();
                copies.add(copy.receiver()
                        + (name.equals(copy.header().senderInterface()) ? "" : ":" + name.name())
                        + rules.delivery(copy.receiver(), copy.reference(), copy.header(), content)
                                .mappings()
                                .request());
            }
            return copies.toString();
        } catch (RoutingException e) {
            return e.kind().name();
        }
    }
}
