// SPDX-License-Identifier: Apache-2.0
package io.xiheader.routing;

import io.xiheader.header.Address;
import io.xiheader.header.InterfaceName;
import io.xiheader.internal.text.Names;

/**
 * A receiver, and how it gets its copy.
 *
 * @param receiver {@code SERVICE} or {@code PARTY/SERVICE}
 * @param receiverInterface where its name or namespace is empty, the sender's is used
 * @param inOrder whether the copies of one message for this receiver must arrive in the order of their targets
 * @param todo if not empty, a message that gets here fails with this text
 */
public record Target(
        String receiver,
        InterfaceName receiverInterface,
        Condition when,
        Mappings mappings,
        boolean inOrder,
        String todo) {
    public Target {
        receiver = Address.parse(Names.required("the receiver", receiver)).toString();
        Names.line("the interface", receiverInterface.toString());
        todo = Names.line("todo", todo);
    }

    public static Target of(String receiver) {
        return new Target(receiver, InterfaceName.NONE, Condition.always(), Mappings.EMPTY, false, "");
    }

    public Target withInterface(String name, String namespace) {
        return new Target(receiver, new InterfaceName(name, namespace), when, mappings, inOrder, todo);
    }

    public Target when(Condition condition) {
        return new Target(receiver, receiverInterface, condition, mappings, inOrder, todo);
    }

    public Target withMapping(String endpoint) {
        return withMappings(new Mappings(endpoint, mappings.response(), mappings.fault()));
    }

    public Target withMappings(Mappings all) {
        return new Target(receiver, receiverInterface, when, all, inOrder, todo);
    }

    public Target ordered() {
        return new Target(receiver, receiverInterface, when, mappings, true, todo);
    }

    public Target withTodo(String text) {
        return new Target(receiver, receiverInterface, when, mappings, inOrder, text);
    }

    /** The interface under which the receiver gets a message that was sent under this one. */
    public InterfaceName interfaceFor(InterfaceName sent) {
        return new InterfaceName(
                receiverInterface.name().isEmpty() ? sent.name() : receiverInterface.name(),
                receiverInterface.namespace().isEmpty() ? sent.namespace() : receiverInterface.namespace());
    }

    /** The receiver and its interface, without the mappings' endpoints. */
    public String describe() {
        return receiverInterface.isEmpty() ? receiver : receiver + " as " + receiverInterface.name();
    }
}
